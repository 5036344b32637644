METHODS = {
    "burst": "analytics.live.burst:Burst",
    "tldf": "analytics.live.tldf:Tldf",
    "sfpm": "analytics.live.tldf:Sfpm",
    "sfpm-ts": "analytics.live.tldf:SfpmTs",
    "sfpm-ts-dw": "analytics.live.tldf:SfpmTsDw",
    "enblogue": "analytics.live.enblogue:EnBlogue",
    "twittermonitor": "analytics.live.twittermonitor:TwitterMonitor",
}
