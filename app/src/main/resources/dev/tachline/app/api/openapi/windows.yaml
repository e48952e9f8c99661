paths:
  /api/v1/summary:
    get:
      operationId: getSummary
      summary: Latency, goodput and cost by group.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/GroupBy"
        - $ref: "#/components/parameters/Model"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/UseCase"
        - $ref: "#/components/parameters/Node"
        - $ref: "#/components/parameters/Labels"
      responses:
        "200":
          description: The groups in which a request finished, sorted by key.
          content:
            application/json:
              schema:
                type: object
                required: [groups, range]
                properties:
                  range: {$ref: "#/components/schemas/CoveredRange"}
                  groups:
                    type: array
                    items:
                      allOf:
                        - $ref: "#/components/schemas/Figures"
                        - {required: [key], properties: {key: {$ref: "#/components/schemas/Texts"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/series:
    get:
      operationId: getSeries
      summary: A summary for each step of time.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/GroupBy"
        - $ref: "#/components/parameters/Model"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/UseCase"
        - $ref: "#/components/parameters/Node"
        - $ref: "#/components/parameters/Labels"
        - $ref: "#/components/parameters/SeriesStep"
        - name: histogram
          in: query
          description: Metrics whose samples each point also gives by band, for a heat map.
          explode: false
          schema: {type: array, items: {$ref: "#/components/schemas/Metric"}}
      responses:
        "200":
          description: A line for each group. A step in which nothing happened has no point.
          content:
            application/json:
              schema:
                type: object
                required: [range, step_seconds, series]
                properties:
                  range: {$ref: "#/components/schemas/CoveredRange"}
                  step_seconds: {type: integer, description: Longer than asked if what is stored is coarser.}
                  histogram_edges_ms:
                    type: array
                    description: Each band's upper edge. One more band holds all that is above.
                    items: {type: number}
                  series:
                    type: array
                    items:
                      type: object
                      required: [key, points]
                      properties:
                        key: {$ref: "#/components/schemas/Texts"}
                        points: {type: array, items: {$ref: "#/components/schemas/Point"}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/export/series:
    get:
      operationId: exportSeries
      summary: A row for each group and step, over a range of any length.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/GroupBy"
        - $ref: "#/components/parameters/Model"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/UseCase"
        - $ref: "#/components/parameters/Node"
        - $ref: "#/components/parameters/Labels"
        - $ref: "#/components/parameters/SeriesStep"
        - $ref: "#/components/parameters/ExportFormat"
      responses:
        "200": {$ref: "#/components/responses/Export"}
        default: {$ref: "#/components/responses/Error"}
components:
  parameters:
    GroupBy:
      name: group_by
      in: query
      description: >-
        none, or any of model, tenant, use_case, node and labels.NAME. The default is none for
        /series, and model,tenant elsewhere. node goes with neither tenant nor use_case.
      explode: false
      schema: {type: array, items: {type: string}}
    SeriesStep:
      name: step
      in: query
      description: As in 10s, 5m, 1h or 1d. By default one that suits a chart, or 1h in an export.
      schema: {type: string, pattern: "^[1-9][0-9]*[smhd]?$"}
  schemas:
    Metric: {type: string, enum: [ttft, tpot, itl, e2e, ttst, max_gap, ttfa, failed_e2e]}
    CoveredRange:
      type: object
      description: What the answer really covers, on the edges of stored windows. Null is no limit.
      required: [from, to]
      properties:
        from: {$ref: "#/components/schemas/OptionalTime"}
        to: {$ref: "#/components/schemas/OptionalTime"}
    Point:
      allOf:
        - $ref: "#/components/schemas/Figures"
        - required: [time, arrivals, open_requests]
          properties:
            time: {$ref: "#/components/schemas/Time"}
            arrivals: {type: integer}
            open_requests: {type: number, description: The mean over the step.}
            histograms: {type: object, additionalProperties: {type: array, items: {type: integer}}}
    Statistics:
      type: object
      required: [count, mean, min, max, p50, p90, p95, p99, p999]
      properties:
        count: {type: integer}
        mean: {type: number}
        min: {type: number}
        max: {type: number}
        p50: {type: number}
        p90: {type: number}
        p95: {type: number}
        p99: {type: number}
        p999: {type: number}
    Figures:
      type: object
      required: [requests, flags, tokens, latency_ms, stages_ms, goodput, cost, throughput]
      properties:
        requests:
          type: object
          required: [total, ok, error, cancelled, throttled, invalid, lost]
          additionalProperties: {type: integer}
        flags:
          type: object
          required: [incomplete, clock_skew, estimated]
          additionalProperties: {type: integer}
        tokens:
          type: object
          required: [input, cached_input, cache_write, output, reasoning]
          additionalProperties: {type: integer}
        latency_ms:
          type: object
          propertyNames: {$ref: "#/components/schemas/Metric"}
          additionalProperties: {$ref: "#/components/schemas/Statistics"}
        stages_ms: {type: object, additionalProperties: {$ref: "#/components/schemas/Statistics"}}
        goodput:
          type: object
          required: [eligible, good, unmeasured, ratio, missed]
          properties:
            eligible: {type: integer}
            good: {type: integer}
            unmeasured: {type: integer}
            ratio: {type: [number, "null"]}
            missed: {$ref: "#/components/schemas/Counts"}
        cost:
          type: object
          required: [currency, amount, unpriced_requests]
          properties:
            currency: {type: string}
            amount: {$ref: "#/components/schemas/Amount"}
            unpriced_requests: {type: integer}
            other_currencies: {type: object, additionalProperties: {$ref: "#/components/schemas/Amount"}}
        throughput:
          type: object
          properties:
            seconds: {type: number}
            requests_per_s: {type: [number, "null"]}
            output_tokens_per_s: {type: [number, "null"]}
            good_requests_per_s: {type: [number, "null"]}
        cache_hit_share: {type: [number, "null"]}
        ttft_share:
          type: object
          required: [under_200ms, 200_to_500ms, 500_to_1000ms, over_1s]
          additionalProperties: {type: [number, "null"]}
