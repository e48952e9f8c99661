paths:
  /api/v1/dashboard:
    get:
      operationId: getDashboardContext
      summary: Who is calling, and how fresh the data is.
      parameters:
        - $ref: "#/components/parameters/Tenant"
      responses:
        "200":
          description: What every view of the dashboard needs.
          content:
            application/json:
              schema:
                type: object
                required: [role, tenant, now, pipeline_clock, window_seconds, stall_ms, labels, simulated]
                properties:
                  role: {type: string, enum: [admin, viewer, tenant], description: admin if there are no keys.}
                  tenant: {type: [string, "null"], description: That of a tenant's key.}
                  now: {$ref: "#/components/schemas/Time"}
                  pipeline_clock: {$ref: "#/components/schemas/OptionalTime"}
                  window_seconds: {type: integer}
                  stall_ms: {type: integer, description: A longer gap is a stall whatever the SLO says.}
                  labels: {type: array, description: Those that windows hold., items: {type: string}}
                  simulated: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/dashboard/slos:
    get:
      operationId: listSlosInUse
      summary: The SLOs that judged the latest 20,000 requests of a selection.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Model"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/UseCase"
        - $ref: "#/components/parameters/Node"
        - $ref: "#/components/parameters/Labels"
      responses:
        "200":
          description: Each as it is configured now.
          content:
            application/json:
              schema:
                type: object
                required: [slos]
                properties:
                  slos:
                    type: array
                    items:
                      type: object
                      required: [name, objective, targets_ms]
                      properties:
                        name: {type: string}
                        objective: {type: number}
                        targets_ms: {type: object, additionalProperties: {type: number}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/dashboard/prefills:
    get:
      operationId: listPrefillsBeside
      summary: The prefills that ran on a request's node during it.
      description: >-
        Only those of requests that have finished, within an hour of this one. A tenant's key gets
        only the times of another tenant's prefill.
      parameters:
        - {name: request_id, in: query, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
      responses:
        "200":
          description: The 500 with the most uncached input, in order of start.
          content:
            application/json:
              schema:
                type: object
                required: [prefills, truncated]
                properties:
                  truncated: {type: boolean}
                  prefills:
                    type: array
                    items:
                      type: object
                      required: [start_ms, end_ms, timed]
                      properties:
                        start_ms: {type: number, description: From the request's arrival. May be negative.}
                        end_ms: {type: number, description: The other request's first token.}
                        timed: {type: boolean, description: If false the span may hold waiting too.}
                        request_id: {type: string}
                        tenant: {type: string}
                        uncached_input_tokens: {type: integer}
        default: {$ref: "#/components/responses/Error"}
