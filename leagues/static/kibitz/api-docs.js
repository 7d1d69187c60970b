const apiDocs = document.getElementById("api-docs");

SwaggerUIBundle({
  domNode: apiDocs,
  url: apiDocs.dataset.schema,
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
});
