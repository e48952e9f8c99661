paths:
  /v1/events:
    post:
      operationId: postEvents
      summary: Takes events. A repeat counts once, so a failed post can be sent again whole.
      requestBody:
        required: true
        description: JSON Lines or a JSON array, plain or gzipped, of up to 64 MiB.
        content:
          application/x-ndjson: {}
          application/json: {}
      responses:
        "202": {$ref: "#/components/responses/Receipt"}
        "400": {$ref: "#/components/responses/Receipt"}
        default: {$ref: "#/components/responses/Error"}
  /v1/rejections:
    post:
      operationId: postRejections
      summary: Keeps input that a sender could not read, as dead letters.
      requestBody:
        required: true
        description: JSON Lines with fault, reason, origin, payload (base64) and size.
        content:
          application/x-ndjson: {}
      responses:
        "202": {$ref: "#/components/responses/Receipt"}
        default: {$ref: "#/components/responses/Error"}
  /v1/traces:
    post:
      operationId: postTraces
      summary: Takes OpenTelemetry spans over OTLP/HTTP, and answers in the request's encoding.
      requestBody:
        required: true
        description: An ExportTraceServiceRequest, plain or gzipped, of up to 64 MiB.
        content:
          application/x-protobuf: {}
          application/json: {}
      responses:
        "200":
          description: An ExportTraceServiceResponse, which is empty unless spans were rejected.
          content:
            application/x-protobuf: {}
            application/json:
              schema:
                type: object
                properties:
                  partialSuccess:
                    type: object
                    properties:
                      rejectedSpans: {type: string}
                      errorMessage: {type: string}
        default:
          description: A google.rpc.Status. Only a 503 is worth sending again.
          content:
            application/x-protobuf: {}
            application/json:
              schema: {type: object, required: [message], properties: {message: {type: string}}}
components:
  responses:
    Receipt:
      description: What became of the body. 202 means that Kafka has it; 400, that nothing was valid.
      content:
        application/json:
          schema:
            type: object
            properties:
              accepted: {type: integer}
              rejected: {type: integer}
              error: {type: string}
              errors:
                type: array
                description: The first 100 rejections.
                items:
                  type: object
                  properties:
                    line: {type: integer}
                    reason: {type: string}
