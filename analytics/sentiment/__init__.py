METHODS = {
    "neural": "analytics.sentiment.neural:NeuralClassifier",
    "naive-bayes": "analytics.sentiment.naive_bayes:NaiveBayesClassifier",
    "hub": "analytics.sentiment.hub:HubClassifier",
}
