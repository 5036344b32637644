const domNode = document.getElementById("reference");
SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  validatorUrl: null, // the default sends the schema to swagger.io
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": domNode.dataset.csrf } }),
});
