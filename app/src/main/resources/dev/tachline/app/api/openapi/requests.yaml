paths:
  /api/v1/requests:
    get:
      operationId: searchRequests
      summary: Searches finished requests. from and to apply to the finish, to the microsecond.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/RequestId"
        - $ref: "#/components/parameters/ParentId"
        - $ref: "#/components/parameters/TraceId"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Model"
        - $ref: "#/components/parameters/Node"
        - $ref: "#/components/parameters/UseCase"
        - $ref: "#/components/parameters/Labels"
        - $ref: "#/components/parameters/SloName"
        - $ref: "#/components/parameters/ErrorType"
        - $ref: "#/components/parameters/RequestStatus"
        - $ref: "#/components/parameters/Verdict"
        - $ref: "#/components/parameters/Missed"
        - $ref: "#/components/parameters/MinTtft"
        - $ref: "#/components/parameters/MinTpot"
        - $ref: "#/components/parameters/MinE2e"
        - $ref: "#/components/parameters/MinTtst"
        - $ref: "#/components/parameters/MinMaxGap"
        - $ref: "#/components/parameters/MinTtfa"
        - name: sort
          in: query
          description: Requests that lack the figure come last.
          schema: {type: string, enum: [time, ttft, tpot, e2e, ttst, max_gap, ttfa], default: time}
        - {name: order, in: query, schema: {type: string, enum: [desc, asc], default: desc}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of 100 by default, and of at most 10,000.
          content:
            application/json:
              schema:
                type: object
                required: [requests, next_cursor]
                properties:
                  requests: {type: array, items: {$ref: "#/components/schemas/Request"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/requests/{id}:
    get:
      operationId: getRequest
      summary: One request, with its token timeline.
      parameters:
        - {name: id, in: path, required: true, description: Percent-encoded., schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
      responses:
        "200":
          description: The request.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Request"
                  - required: [stored, timeline]
                    properties:
                      stored: {$ref: "#/components/schemas/Time"}
                      timeline: {type: array, items: {$ref: "#/components/schemas/ChunkRun"}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/export/requests:
    get:
      operationId: exportRequests
      summary: A row for each request that a search finds, oldest first.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/RequestId"
        - $ref: "#/components/parameters/ParentId"
        - $ref: "#/components/parameters/TraceId"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Model"
        - $ref: "#/components/parameters/Node"
        - $ref: "#/components/parameters/UseCase"
        - $ref: "#/components/parameters/Labels"
        - $ref: "#/components/parameters/SloName"
        - $ref: "#/components/parameters/ErrorType"
        - $ref: "#/components/parameters/RequestStatus"
        - $ref: "#/components/parameters/Verdict"
        - $ref: "#/components/parameters/Missed"
        - $ref: "#/components/parameters/MinTtft"
        - $ref: "#/components/parameters/MinTpot"
        - $ref: "#/components/parameters/MinE2e"
        - $ref: "#/components/parameters/MinTtst"
        - $ref: "#/components/parameters/MinMaxGap"
        - $ref: "#/components/parameters/MinTtfa"
        - $ref: "#/components/parameters/ExportFormat"
      responses:
        "200": {$ref: "#/components/responses/Export"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/export/usage:
    get:
      operationId: exportUsage
      summary: Every row of /api/v1/usage.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Model"
        - {name: step, in: query, schema: {type: string, enum: [none, 1m, 1h, 1d], default: none}}
        - {name: format, in: query, schema: {type: string, enum: [csv, parquet, focus], default: csv}}
      responses:
        "200": {$ref: "#/components/responses/Export"}
        default: {$ref: "#/components/responses/Error"}
components:
  parameters:
    RequestId: {name: request_id, in: query, schema: {type: string}}
    ParentId: {name: parent_id, in: query, schema: {type: string}}
    TraceId: {name: trace_id, in: query, schema: {type: string}}
    SloName: {name: slo, in: query, description: The SLO that judged it., schema: {type: string}}
    ErrorType: {name: error_type, in: query, schema: {type: string}}
    RequestStatus:
      name: status
      in: query
      explode: false
      schema: {type: array, items: {$ref: "#/components/schemas/RequestStatus"}}
    Verdict:
      name: verdict
      in: query
      explode: false
      schema: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
    Missed:
      name: missed
      in: query
      description: Missed one of these targets (ttft, tpot, itl, e2e, stage.NAME), or any.
      explode: false
      schema: {type: array, items: {type: string}}
    MinTtft: {name: min_ttft_ms, in: query, description: At least this slow., schema: {type: number}}
    MinTpot: {name: min_tpot_ms, in: query, description: At least this slow., schema: {type: number}}
    MinE2e: {name: min_e2e_ms, in: query, description: At least this slow., schema: {type: number}}
    MinTtst: {name: min_ttst_ms, in: query, description: At least this slow., schema: {type: number}}
    MinMaxGap: {name: min_max_gap_ms, in: query, description: At least this slow., schema: {type: number}}
    MinTtfa: {name: min_ttfa_ms, in: query, description: At least this slow., schema: {type: number}}
    ExportFormat: {name: format, in: query, schema: {type: string, enum: [csv, parquet], default: csv}}
  responses:
    Export:
      description: The whole table. A failure part way breaks the connection.
      content:
        text/csv: {}
        application/vnd.apache.parquet: {}
  schemas:
    RequestStatus: {type: string, enum: [ok, error, cancelled, throttled, invalid, lost]}
    Verdict: {type: string, enum: [good, bad, unmeasured, excluded]}
    Request:
      type: object
      required: [request_id, model, tenant, status, finish, tokens, latency_ms, slo, cost]
      properties:
        request_id: {type: string}
        parent_id: {type: [string, "null"]}
        trace_id: {type: [string, "null"]}
        model: {type: string}
        tenant: {type: string}
        use_case: {type: [string, "null"]}
        node: {type: [string, "null"]}
        labels: {$ref: "#/components/schemas/Texts"}
        status: {$ref: "#/components/schemas/RequestStatus"}
        http_status: {type: [integer, "null"]}
        error_type: {type: [string, "null"]}
        arrival: {$ref: "#/components/schemas/OptionalTime"}
        finish: {$ref: "#/components/schemas/Time"}
        revision: {type: integer, description: Over 0 if it was first taken for lost.}
        chunks: {type: [integer, "null"]}
        answer_index: {type: [integer, "null"]}
        flags:
          type: object
          required: [incomplete, clock_skew, estimated]
          additionalProperties: {type: boolean}
        tokens:
          type: object
          required: [input, cached_input, cache_write, output, reasoning]
          properties: {timed: {type: [integer, "null"]}}
          additionalProperties: {type: integer}
        latency_ms:
          type: object
          description: What is unknown is absent.
          propertyNames: {$ref: "#/components/schemas/Metric"}
          additionalProperties: {type: number}
        stages_ms: {type: object, additionalProperties: {type: number}}
        slo:
          type: object
          required: [name, verdict, missed]
          properties:
            name: {type: string}
            verdict: {$ref: "#/components/schemas/Verdict"}
            missed: {type: array, items: {type: string}}
            targets_ms:
              type: object
              description: As configured now. Only for one request, and if its SLO still applies.
              additionalProperties: {type: number}
        cost:
          type: object
          required: [billable, currency, amount]
          properties:
            billable: {type: boolean}
            currency: {type: [string, "null"]}
            amount: {type: [string, "null"], description: Exact. Null if not billed or not priced.}
            rule: {type: string}
            tier_above_input_tokens: {type: [integer, "null"]}
            per_million: {type: object, additionalProperties: {$ref: "#/components/schemas/Amount"}}
        timeline_state: {type: string, enum: [kept, dropped, truncated, none]}
    ChunkRun:
      type: object
      description: Consecutive chunks. An answer with holes has several runs.
      required: [index, time, offset_us, gaps_us]
      properties:
        index: {type: integer, description: The position of the first chunk.}
        time: {$ref: "#/components/schemas/OptionalTime"}
        offset_us: {type: [integer, "null"], description: From the arrival to the first chunk.}
        gaps_us: {type: array, items: {type: integer}}
        counts: {type: array, description: Tokens in each chunk. Absent if all 1., items: {type: integer}}
