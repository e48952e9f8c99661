openapi: 3.1.0
info:
  title: Tachline
  version: "1"
  description: >-
    Latency, goodput and cost of LLM inference fleets. Each GET also takes HEAD. An empty parameter
    counts as none, and an unknown one is refused. Replies may gain fields.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: http://127.0.0.1:7420
security:
  - key: []
  - {}
paths:
  /api/v1/routes:
    get:
      operationId: listRoutes
      summary: The routes of this process.
      responses:
        "200":
          description: What each route does, by method and path.
          content:
            application/json:
              schema:
                type: object
                required: [name, version, routes]
                properties:
                  name: {type: string}
                  version: {type: string}
                  routes: {type: object, additionalProperties: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /healthz:
    get:
      operationId: checkLiveness
      summary: Whether the process lives.
      security: []
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema: {type: object, required: [alive], properties: {alive: {type: boolean}}}
  /readyz:
    get:
      operationId: checkReadiness
      summary: Whether every part of the process works.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Readiness"}
        "503": {$ref: "#/components/responses/Readiness"}
  /metrics:
    get:
      operationId: scrape
      summary: Fleet and process metrics, for Prometheus.
      responses:
        "200":
          description: In the format that Accept asks for. Only protobuf holds native histograms.
          content:
            text/plain: {}
            application/openmetrics-text: {}
            application/vnd.google.protobuf: {}
        default: {$ref: "#/components/responses/Error"}
  /registry:
    get:
      operationId: findRegistry
      summary: The root of the embedded schema registry, which speaks Confluent's REST API.
      responses:
        "200":
          description: An empty object.
          content:
            application/vnd.schemaregistry.v1+json:
              schema: {type: object}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/openapi.json:
    get:
      operationId: describeApi
      summary: This description.
      responses:
        "200":
          description: An OpenAPI 3.1 document.
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/status:
    get:
      operationId: getStatus
      summary: The event tally, lag and freshness.
      responses:
        "200":
          description: The fields from events on need the api or sinks role.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Status"}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    key: {type: http, scheme: bearer, description: Needed only if the configuration lists keys.}
  parameters:
    From:
      name: from
      in: query
      description: The start of the range, included. All time by default.
      schema: {type: string, format: date-time}
    To:
      name: to
      in: query
      description: The end of the range, not included. All time by default.
      schema: {type: string, format: date-time}
    Tenant:
      name: tenant
      in: query
      description: Only this tenant. A tenant's key always reads its own, and may name no other.
      schema: {type: string}
    Model: {name: model, in: query, description: Only this model., schema: {type: string}}
    UseCase: {name: use_case, in: query, description: Only this use case., schema: {type: string}}
    Node: {name: node, in: query, description: Only this node., schema: {type: string}}
    Labels:
      name: labels.*
      in: query
      description: Only these label values, as in labels.version=v2.
      style: form
      explode: true
      schema: {type: object, propertyNames: {pattern: '^labels\.'}, additionalProperties: {type: string}}
    Limit:
      name: limit
      in: query
      description: The most rows in a page.
      schema: {type: integer, minimum: 1}
    Cursor:
      name: cursor
      in: query
      description: The next_cursor of the page before. Keep the other parameters as they were.
      schema: {type: string}
  responses:
    Error:
      description: >-
        400 for a bad parameter, 401 without a valid key, 403 for the wrong role or tenant, 404 for
        what does not exist, and 503 with Retry-After while starting or in an outage.
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {type: string}}}
    Readiness:
      description: The state, and what stands in the way.
      content:
        application/json:
          schema:
            type: object
            required: [state, reasons]
            properties:
              state: {$ref: "#/components/schemas/State"}
              reasons: {type: array, items: {type: string}}
  schemas:
    Time: {type: string, format: date-time}
    OptionalTime: {type: [string, "null"], format: date-time}
    Amount: {type: string, pattern: '^-?[0-9]+(\.[0-9]+)?$', description: Exact money.}
    Counts: {type: object, additionalProperties: {type: integer}}
    Texts: {type: object, additionalProperties: {type: string}}
    NextCursor: {type: [string, "null"], description: Fetches the next page. Null on the last.}
    State: {type: string, enum: [starting, ready, waiting, stopping]}
    Status:
      type: object
      required: [state, reasons, version, roles, streams_state, lag, config]
      properties:
        state: {$ref: "#/components/schemas/State"}
        reasons: {type: array, items: {type: string}}
        version: {type: string}
        roles: {type: array, items: {type: string}}
        simulated: {type: boolean, description: True in the demo.}
        streams_state: {type: [string, "null"]}
        lag:
          type: object
          properties:
            streams_records: {type: [integer, "null"]}
            sink_records: {type: [integer, "null"]}
        config:
          type: object
          description: How this process's configuration stands to its file.
          required: [state, digest, loaded_at, faults, restart_required]
          properties:
            state: {type: string, enum: [current, restart_required, rejected]}
            digest: {type: string, description: Names the SLOs and prices in force.}
            loaded_at: {$ref: "#/components/schemas/Time"}
            faults: {type: array, items: {type: string}, description: Why the file is refused.}
            restart_required: {type: array, items: {type: string}, description: Changed settings that are not in force.}
        events:
          type: object
          required: [read, accepted, duplicate, rejected]
          additionalProperties: {type: integer}
        open_requests: {type: integer}
        rerouted: {type: integer}
        expired: {type: integer}
        spilled_parts: {type: integer}
        dead_letters: {$ref: "#/components/schemas/Counts"}
        pipeline_clock: {$ref: "#/components/schemas/OptionalTime"}
        freshness_seconds: {type: [number, "null"]}
