METHODS = {
    "graph": "analytics.topics.graph:GraphTopics",
    "nearest-neighbour": "analytics.topics.nearest_neighbour:NearestNeighbourTopics",
}
