METHODS = {
    "names": "entities.linking.names:NameLinker",
    "cosine": "entities.linking.cosine:CosineLinker",
}
