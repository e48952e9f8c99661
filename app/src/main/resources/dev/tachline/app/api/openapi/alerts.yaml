paths:
  /api/v1/alerts:
    get:
      operationId: listAlerts
      summary: Alerts that are firing, then the latest 2,000 that were resolved.
      description: >-
        A tenant's key sees its own alerts, and that it was hit by others, with nothing about the
        fleet or another tenant. A range keeps the alerts that fired at some time in it.
      parameters:
        - {name: state, in: query, description: Only this state., schema: {type: string, enum: [firing, resolved]}}
        - {name: kind, in: query, description: "Only these kinds, with commas between.", schema: {type: string}}
        - {name: severity, in: query, description: Only this severity., schema: {type: string, enum: [page, ticket]}}
        - $ref: "#/components/parameters/Model"
        - $ref: "#/components/parameters/Node"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: The newest first within each state, and 500 unless limit says otherwise.
          content:
            application/json:
              schema:
                type: object
                required: [alerts, firing, truncated]
                properties:
                  alerts: {type: array, items: {$ref: "#/components/schemas/Alert"}}
                  firing: {type: integer, description: "How many that match are firing, listed or not."}
                  truncated: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/routing:
    get:
      operationId: getRouting
      summary: Recent TTFT, goodput and open requests by model and node, for load balancers.
      parameters:
        - $ref: "#/components/parameters/Model"
        - $ref: "#/components/parameters/Node"
      responses:
        "200":
          description: From memory, and new each second.
          content:
            application/json:
              schema:
                type: object
                required: [as_of, freshness_seconds, stale, window_seconds, nodes]
                properties:
                  as_of: {$ref: "#/components/schemas/OptionalTime"}
                  freshness_seconds: {type: [number, "null"]}
                  stale: {type: boolean, description: "Over 10 s old, or not known yet."}
                  window_seconds: {type: integer}
                  nodes: {type: array, items: {$ref: "#/components/schemas/RoutingSignal"}}
        default: {$ref: "#/components/responses/Error"}
components:
  schemas:
    Alert:
      type: object
      description: The fields of alert.avsc, which describes each. A webhook's body is one of these.
      required: [id, state, kind, severity, started_at, summary, numbers, tenants]
      properties:
        id: {type: string}
        state: {type: string, enum: [firing, resolved]}
        kind:
          type: string
          enum: [burn_rate, ceiling, hung_requests, silent, budget_forecast, budget_exceeded, unknown]
        severity: {type: string, enum: [page, ticket]}
        rule: {type: [string, "null"]}
        model: {type: [string, "null"]}
        node: {type: [string, "null"]}
        tenant: {type: [string, "null"]}
        started_at: {$ref: "#/components/schemas/Time"}
        resolved_at: {$ref: "#/components/schemas/OptionalTime"}
        expired: {type: boolean}
        summary: {type: string}
        cause: {type: [string, "null"]}
        evidence: {type: [string, "null"]}
        numbers: {type: object, additionalProperties: {type: number}}
        amounts: {type: object, additionalProperties: {$ref: "#/components/schemas/Amount"}}
        currency: {type: [string, "null"]}
        tenants:
          type: array
          items:
            type: object
            required: [tenant, requests]
            properties: {tenant: {type: string}, requests: {type: integer}}
        tenants_hit: {type: integer}
    RoutingSignal:
      type: object
      required: [model, node, ttft_ms, goodput, open_requests, overdue_requests, stalled]
      properties:
        model: {type: string}
        node: {type: [string, "null"]}
        ttft_ms:
          type: object
          description: Overdue requests count with their wait so far.
          properties:
            count: {type: integer}
            moving_average: {type: [number, "null"]}
            p95: {type: [number, "null"]}
        goodput:
          type: object
          description: Overdue requests count as bad.
          properties:
            eligible: {type: integer}
            ratio: {type: [number, "null"]}
        open_requests: {type: integer}
        overdue_requests: {type: integer, description: Open and past their TTFT or ITL target.}
        stalled: {type: boolean, description: It has produced nothing since they were due.}
        last_event_at: {$ref: "#/components/schemas/OptionalTime"}
