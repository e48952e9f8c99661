paths:
  /api/v1/explain:
    get:
      operationId: getExplanation
      summary: Why latency or errors got worse.
      description: >-
        Compares the requests that arrived after a time with those before it, or one group with another.
        Give at, from or compare. A tenant's key gets its own figures, and no other tenant's name.
      parameters:
        - name: at
          in: query
          description: When things changed.
          schema: {$ref: "#/components/schemas/Time"}
        - name: window
          in: query
          description: How far to look each way from at. By default 5m, or longer where requests are few.
          schema: {type: string, examples: [10m]}
        - name: from
          in: query
          description: In place of at, the start of a range to compare with as long a time before it.
          schema: {$ref: "#/components/schemas/Time"}
        - name: to
          in: query
          description: The end of that range.
          schema: {$ref: "#/components/schemas/Time"}
        - name: compare
          in: query
          description: A baseline and a candidate, or one value to compare with the rest.
          schema: {type: string, examples: ["labels.version=v1,v2"]}
        - $ref: "#/components/parameters/Model"
        - name: tenant
          in: query
          description: Keeps only the findings that hurt this tenant.
          schema: {type: string}
      responses:
        "200":
          description: The findings, most important first.
          content:
            application/json:
              schema:
                type: object
                required: [findings, compared, notes]
                properties:
                  findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
                  compared:
                    type: array
                    description: The models with enough requests. If it is empty, nothing could be judged.
                    items:
                      type: object
                      required: [model, before, after]
                      properties:
                        model: {type: string}
                        before: {$ref: "#/components/schemas/ComparedSide"}
                        after: {$ref: "#/components/schemas/ComparedSide"}
                  notes: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}
components:
  schemas:
    Finding:
      type: object
      required: [cause, metric, model, tenant, node, inferred, evidence]
      properties:
        cause:
          type: string
          enum: [traffic_up, capacity_down, longer_prompts, cache_hits_down, slow_decode, prefill_interference, kv_transfer, slow_stage, errors]
        metric: {type: string, enum: [ttft, tpot, itl, ttst, e2e, error_rate, goodput]}
        model: {type: string}
        tenant: {type: [string, "null"], description: "The source, when it is one tenant."}
        node: {type: [string, "null"], description: "The source, when it is one node."}
        inferred: {type: boolean, description: The events do not time the cause itself.}
        evidence: {type: string}
    ComparedSide:
      type: object
      description: The requests of one side, with their first and last arrival.
      required: [from, to, requests]
      properties:
        from: {$ref: "#/components/schemas/Time"}
        to: {$ref: "#/components/schemas/Time"}
        requests: {type: integer}
