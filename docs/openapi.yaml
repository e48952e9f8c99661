# Generated: see "Adding a route" in api.md.
openapi: 3.1.0
info:
  title: Tachline
  version: "1"
  description: "Latency, goodput and cost of LLM inference fleets. Each GET also takes\
    \ HEAD. An empty parameter counts as none, and an unknown one is refused. Replies\
    \ may gain fields."
  license:
    name: Apache-2.0
    identifier: Apache-2.0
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
          description: "What each route does, by method and path."
          content:
            application/json:
              schema:
                type: object
                required:
                - name
                - version
                - routes
                properties:
                  name:
                    type: string
                  version:
                    type: string
                  routes:
                    type: object
                    additionalProperties:
                      type: string
        default:
          $ref: "#/components/responses/Error"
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
              schema:
                type: object
                required:
                - alive
                properties:
                  alive:
                    type: boolean
  /readyz:
    get:
      operationId: checkReadiness
      summary: Whether every part of the process works.
      security: []
      responses:
        "200":
          $ref: "#/components/responses/Readiness"
        "503":
          $ref: "#/components/responses/Readiness"
  /metrics:
    get:
      operationId: scrape
      summary: "Fleet and process metrics, for Prometheus."
      responses:
        "200":
          description: In the format that Accept asks for. Only protobuf holds native
            histograms.
          content:
            text/plain: {}
            application/openmetrics-text: {}
            application/vnd.google.protobuf: {}
        default:
          $ref: "#/components/responses/Error"
  /registry:
    get:
      operationId: findRegistry
      summary: "The root of the embedded schema registry, which speaks Confluent's\
        \ REST API."
      responses:
        "200":
          description: An empty object.
          content:
            application/vnd.schemaregistry.v1+json:
              schema:
                type: object
        default:
          $ref: "#/components/responses/Error"
  /api/v1/openapi.json:
    get:
      operationId: describeApi
      summary: This description.
      responses:
        "200":
          description: An OpenAPI 3.1 document.
          content:
            application/json:
              schema:
                type: object
        default:
          $ref: "#/components/responses/Error"
  /api/v1/status:
    get:
      operationId: getStatus
      summary: "The event tally, lag and freshness."
      responses:
        "200":
          description: The fields from events on need the api or sinks role.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Status"
        default:
          $ref: "#/components/responses/Error"
  /v1/events:
    post:
      operationId: postEvents
      summary: "Takes events. A repeat counts once, so a failed post can be sent again\
        \ whole."
      requestBody:
        required: true
        description: "JSON Lines or a JSON array, plain or gzipped, of up to 64 MiB."
        content:
          application/x-ndjson: {}
          application/json: {}
      responses:
        "202":
          $ref: "#/components/responses/Receipt"
        "400":
          $ref: "#/components/responses/Receipt"
        default:
          $ref: "#/components/responses/Error"
  /v1/rejections:
    post:
      operationId: postRejections
      summary: "Keeps input that a sender could not read, as dead letters."
      requestBody:
        required: true
        description: "JSON Lines with fault, reason, origin, payload (base64) and\
          \ size."
        content:
          application/x-ndjson: {}
      responses:
        "202":
          $ref: "#/components/responses/Receipt"
        default:
          $ref: "#/components/responses/Error"
  /v1/traces:
    post:
      operationId: postTraces
      summary: "Takes OpenTelemetry spans over OTLP/HTTP, and answers in the request's\
        \ encoding."
      requestBody:
        required: true
        description: "An ExportTraceServiceRequest, plain or gzipped, of up to 64\
          \ MiB."
        content:
          application/x-protobuf: {}
          application/json: {}
      responses:
        "200":
          description: "An ExportTraceServiceResponse, which is empty unless spans\
            \ were rejected."
          content:
            application/x-protobuf: {}
            application/json:
              schema:
                type: object
                properties:
                  partialSuccess:
                    type: object
                    properties:
                      rejectedSpans:
                        type: string
                      errorMessage:
                        type: string
        default:
          description: A google.rpc.Status. Only a 503 is worth sending again.
          content:
            application/x-protobuf: {}
            application/json:
              schema:
                type: object
                required:
                - message
                properties:
                  message:
                    type: string
  /api/v1/summary:
    get:
      operationId: getSummary
      summary: "Latency, goodput and cost by group."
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
          description: "The groups in which a request finished, sorted by key."
          content:
            application/json:
              schema:
                type: object
                required:
                - groups
                - range
                properties:
                  range:
                    $ref: "#/components/schemas/CoveredRange"
                  groups:
                    type: array
                    items:
                      allOf:
                      - $ref: "#/components/schemas/Figures"
                      - required:
                        - key
                        properties:
                          key:
                            $ref: "#/components/schemas/Texts"
        default:
          $ref: "#/components/responses/Error"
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
        description: "Metrics whose samples each point also gives by band, for a heat\
          \ map."
        explode: false
        schema:
          type: array
          items:
            $ref: "#/components/schemas/Metric"
      responses:
        "200":
          description: A line for each group. A step in which nothing happened has
            no point.
          content:
            application/json:
              schema:
                type: object
                required:
                - range
                - step_seconds
                - series
                properties:
                  range:
                    $ref: "#/components/schemas/CoveredRange"
                  step_seconds:
                    type: integer
                    description: Longer than asked if what is stored is coarser.
                  histogram_edges_ms:
                    type: array
                    description: Each band's upper edge. One more band holds all that
                      is above.
                    items:
                      type: number
                  series:
                    type: array
                    items:
                      type: object
                      required:
                      - key
                      - points
                      properties:
                        key:
                          $ref: "#/components/schemas/Texts"
                        points:
                          type: array
                          items:
                            $ref: "#/components/schemas/Point"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/export/series:
    get:
      operationId: exportSeries
      summary: "A row for each group and step, over a range of any length."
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
        "200":
          $ref: "#/components/responses/Export"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/requests:
    get:
      operationId: searchRequests
      summary: "Searches finished requests. from and to apply to the finish, to the\
        \ microsecond."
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
        schema:
          type: string
          enum:
          - time
          - ttft
          - tpot
          - e2e
          - ttst
          - max_gap
          - ttfa
          default: time
      - name: order
        in: query
        schema:
          type: string
          enum:
          - desc
          - asc
          default: desc
      - $ref: "#/components/parameters/Limit"
      - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: "A page of 100 by default, and of at most 10,000."
          content:
            application/json:
              schema:
                type: object
                required:
                - requests
                - next_cursor
                properties:
                  requests:
                    type: array
                    items:
                      $ref: "#/components/schemas/Request"
                  next_cursor:
                    $ref: "#/components/schemas/NextCursor"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/requests/{id}:
    get:
      operationId: getRequest
      summary: "One request, with its token timeline."
      parameters:
      - name: id
        in: path
        required: true
        description: Percent-encoded.
        schema:
          type: string
      - $ref: "#/components/parameters/Tenant"
      responses:
        "200":
          description: The request.
          content:
            application/json:
              schema:
                allOf:
                - $ref: "#/components/schemas/Request"
                - required:
                  - stored
                  - timeline
                  properties:
                    stored:
                      $ref: "#/components/schemas/Time"
                    timeline:
                      type: array
                      items:
                        $ref: "#/components/schemas/ChunkRun"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/export/requests:
    get:
      operationId: exportRequests
      summary: "A row for each request that a search finds, oldest first."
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
        "200":
          $ref: "#/components/responses/Export"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/export/usage:
    get:
      operationId: exportUsage
      summary: Every row of /api/v1/usage.
      parameters:
      - $ref: "#/components/parameters/From"
      - $ref: "#/components/parameters/To"
      - $ref: "#/components/parameters/Tenant"
      - $ref: "#/components/parameters/Model"
      - name: step
        in: query
        schema:
          type: string
          enum:
          - none
          - 1m
          - 1h
          - 1d
          default: none
      - name: format
        in: query
        schema:
          type: string
          enum:
          - csv
          - parquet
          - focus
          default: csv
      responses:
        "200":
          $ref: "#/components/responses/Export"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/usage:
    get:
      operationId: getUsage
      summary: "The ledger, summed by tenant, model, status and price."
      parameters:
      - $ref: "#/components/parameters/From"
      - $ref: "#/components/parameters/To"
      - $ref: "#/components/parameters/Tenant"
      - $ref: "#/components/parameters/Model"
      - name: step
        in: query
        description: "Splits the sums by minute, hour or day of UTC."
        schema:
          type: string
          enum:
          - none
          - 1m
          - 1h
          - 1d
          default: none
      - $ref: "#/components/parameters/Limit"
      - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: "Up to 1,000 rows, or 10,000 with limit."
          content:
            application/json:
              schema:
                type: object
                required:
                - covered
                - rows
                - next_cursor
                properties:
                  covered:
                    type: object
                    description: "The range, rounded up to whole minutes."
                    properties:
                      from:
                        $ref: "#/components/schemas/OptionalTime"
                      to:
                        $ref: "#/components/schemas/OptionalTime"
                  rows:
                    type: array
                    items:
                      $ref: "#/components/schemas/UsageRow"
                  next_cursor:
                    $ref: "#/components/schemas/NextCursor"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/invoices:
    get:
      operationId: getInvoices
      summary: "A month's invoices, closed or in draft."
      parameters:
      - $ref: "#/components/parameters/BillingMonth"
      - $ref: "#/components/parameters/Tenant"
      - $ref: "#/components/parameters/FinalInvoice"
      - $ref: "#/components/parameters/FinalUntil"
      - name: format
        in: query
        schema:
          type: string
          enum:
          - json
          - table
          - csv
          - html
          - focus
          default: json
      responses:
        "200":
          description: One for each tenant and currency.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/InvoiceMonth"
            text/plain: {}
            text/csv: {}
            text/html: {}
        default:
          $ref: "#/components/responses/Error"
  /api/v1/invoices/close:
    post:
      operationId: closeMonth
      summary: Number a month's drafts and fix them for good. Closing again changes
        nothing.
      parameters:
      - name: month
        in: query
        required: true
        schema:
          $ref: "#/components/schemas/Month"
      - $ref: "#/components/parameters/Tenant"
      - $ref: "#/components/parameters/FinalInvoice"
      - $ref: "#/components/parameters/FinalUntil"
      - name: allow_early
        in: query
        description: Though the month is not over.
        schema:
          type: boolean
      - name: allow_lag
        in: query
        description: Though the pipeline is behind.
        schema:
          type: boolean
      - name: allow_unpriced
        in: query
        description: Though some usage has no price.
        schema:
          type: boolean
      responses:
        "200":
          description: The closed invoices.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/InvoiceMonth"
        "409":
          $ref: "#/components/responses/BillingRefusal"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/invoices/closed:
    get:
      operationId: listClosedInvoices
      summary: "Closed invoices of every month, newest first."
      parameters:
      - $ref: "#/components/parameters/Tenant"
      - $ref: "#/components/parameters/Limit"
      - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: "Up to 100, or 1,000 with limit."
          content:
            application/json:
              schema:
                type: object
                required:
                - invoices
                - next_cursor
                properties:
                  invoices:
                    type: array
                    items:
                      $ref: "#/components/schemas/Invoice"
                  next_cursor:
                    $ref: "#/components/schemas/NextCursor"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/invoices/requests:
    get:
      operationId: exportInvoiceRequests
      summary: "The requests behind one tenant's invoice lines, with the rates used."
      parameters:
      - $ref: "#/components/parameters/BillingMonth"
      - name: tenant
        in: query
        description: Required unless the key is a tenant's.
        schema:
          type: string
      - $ref: "#/components/parameters/FinalInvoice"
      - $ref: "#/components/parameters/FinalUntil"
      - name: line
        in: query
        description: Only this line.
        schema:
          type: integer
          minimum: 1
      - name: currency
        in: query
        description: Only the invoice in this currency.
        schema:
          type: string
      - name: partial
        in: query
        description: Though some requests have expired.
        schema:
          type: boolean
      - name: format
        in: query
        schema:
          type: string
          enum:
          - json
          - csv
          default: json
      responses:
        "200":
          description: A row for each request and token class. All are streamed in
            one reply.
          content:
            application/json:
              schema:
                type: object
                required:
                - rows
                properties:
                  rows:
                    type: array
                    items:
                      $ref: "#/components/schemas/InvoiceRequest"
            text/csv: {}
        "409":
          $ref: "#/components/responses/BillingRefusal"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/credits:
    get:
      operationId: listCredits
      summary: "Credits, oldest first."
      parameters:
      - $ref: "#/components/parameters/Tenant"
      - name: month
        in: query
        schema:
          $ref: "#/components/schemas/Month"
      responses:
        "200":
          $ref: "#/components/responses/Credits"
        default:
          $ref: "#/components/responses/Error"
    post:
      operationId: recordCredit
      summary: "Record a credit. If its month is closed, it goes on the next invoice."
      parameters:
      - name: tenant
        in: query
        required: true
        schema:
          type: string
      - name: month
        in: query
        required: true
        schema:
          $ref: "#/components/schemas/Month"
      - name: amount
        in: query
        required: true
        schema:
          $ref: "#/components/schemas/Amount"
      - name: reason
        in: query
        required: true
        schema:
          type: string
          maxLength: 1000
      - name: currency
        in: query
        description: That of the prices by default.
        schema:
          type: string
      - name: id
        in: query
        description: With an id a repeat counts once.
        schema:
          type: string
      responses:
        "200":
          $ref: "#/components/responses/Credits"
        "409":
          $ref: "#/components/responses/BillingRefusal"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/credits/withdraw:
    post:
      operationId: withdrawCredit
      summary: Take back a credit that is not yet invoiced.
      parameters:
      - name: id
        in: query
        required: true
        schema:
          type: string
      responses:
        "200":
          $ref: "#/components/responses/Credits"
        "409":
          $ref: "#/components/responses/BillingRefusal"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/report:
    get:
      operationId: getReport
      summary: "Cost, latency, goodput and error budget, against the period before."
      parameters:
      - $ref: "#/components/parameters/BillingMonth"
      - name: from
        in: query
        description: A time or a date that stands in for month.
        schema:
          type: string
      - name: to
        in: query
        description: Not included. Now by default.
        schema:
          type: string
      - $ref: "#/components/parameters/Tenant"
      - name: format
        in: query
        schema:
          type: string
          enum:
          - json
          - table
          - csv
          - html
          default: json
      responses:
        "200":
          description: Each tenant that had requests in either period.
          content:
            application/json:
              schema:
                type: object
                required:
                - time_zone
                - period
                - previous_period
                - tenants
                - notes
                properties:
                  time_zone:
                    type: string
                  period:
                    $ref: "#/components/schemas/ReportPeriod"
                  previous_period:
                    $ref: "#/components/schemas/ReportPeriod"
                  tenants:
                    type: array
                    items:
                      type: object
                      properties:
                        tenant:
                          type: string
                        current:
                          $ref: "#/components/schemas/ReportFigures"
                        previous:
                          $ref: "#/components/schemas/ReportFigures"
                  notes:
                    type: array
                    items:
                      type: string
            text/plain: {}
            text/csv: {}
            text/html: {}
        default:
          $ref: "#/components/responses/Error"
  /api/v1/erase:
    post:
      operationId: eraseTenant
      summary: "Erase a tenant, or say what that would remove."
      description: "For admins. It is safe to repeat, which also finishes one that\
        \ was cut short."
      parameters:
      - $ref: "#/components/parameters/ErasedTenant"
      - name: confirm
        in: query
        description: Without it nothing changes.
        schema:
          type: boolean
          default: false
      - name: with_invoices
        in: query
        description: Also erase closed invoices.
        schema:
          type: boolean
          default: false
      - name: allow_unbilled
        in: query
        description: Write off what is not yet invoiced.
        schema:
          type: boolean
          default: false
      responses:
        "200":
          $ref: "#/components/responses/Erasure"
        "409":
          $ref: "#/components/responses/BillingRefusal"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/erase/readmit:
    post:
      operationId: readmitTenant
      summary: Let a new tenant have an erased one's name.
      description: For admins. Requests that finish from the next whole minute on
        are stored.
      parameters:
      - $ref: "#/components/parameters/ErasedTenant"
      - name: from
        in: query
        description: When the new tenant began. By default now.
        schema:
          type: string
          format: date-time
      responses:
        "200":
          $ref: "#/components/responses/Erasure"
        "409":
          $ref: "#/components/responses/BillingRefusal"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/alerts:
    get:
      operationId: listAlerts
      summary: "Alerts that are firing, then the latest 2,000 that were resolved."
      description: "A tenant's key sees its own alerts, and that it was hit by others,\
        \ with nothing about the fleet or another tenant. A range keeps the alerts\
        \ that fired at some time in it."
      parameters:
      - name: state
        in: query
        description: Only this state.
        schema:
          type: string
          enum:
          - firing
          - resolved
      - name: kind
        in: query
        description: "Only these kinds, with commas between."
        schema:
          type: string
      - name: severity
        in: query
        description: Only this severity.
        schema:
          type: string
          enum:
          - page
          - ticket
      - $ref: "#/components/parameters/Model"
      - $ref: "#/components/parameters/Node"
      - $ref: "#/components/parameters/Tenant"
      - $ref: "#/components/parameters/From"
      - $ref: "#/components/parameters/To"
      - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: "The newest first within each state, and 500 unless limit says\
            \ otherwise."
          content:
            application/json:
              schema:
                type: object
                required:
                - alerts
                - firing
                - truncated
                properties:
                  alerts:
                    type: array
                    items:
                      $ref: "#/components/schemas/Alert"
                  firing:
                    type: integer
                    description: "How many that match are firing, listed or not."
                  truncated:
                    type: boolean
        default:
          $ref: "#/components/responses/Error"
  /api/v1/routing:
    get:
      operationId: getRouting
      summary: "Recent TTFT, goodput and open requests by model and node, for load\
        \ balancers."
      parameters:
      - $ref: "#/components/parameters/Model"
      - $ref: "#/components/parameters/Node"
      responses:
        "200":
          description: "From memory, and new each second."
          content:
            application/json:
              schema:
                type: object
                required:
                - as_of
                - freshness_seconds
                - stale
                - window_seconds
                - nodes
                properties:
                  as_of:
                    $ref: "#/components/schemas/OptionalTime"
                  freshness_seconds:
                    type:
                    - number
                    - "null"
                  stale:
                    type: boolean
                    description: "Over 10 s old, or not known yet."
                  window_seconds:
                    type: integer
                  nodes:
                    type: array
                    items:
                      $ref: "#/components/schemas/RoutingSignal"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/explain:
    get:
      operationId: getExplanation
      summary: Why latency or errors got worse.
      description: "Compares the requests that arrived after a time with those before\
        \ it, or one group with another. Give at, from or compare. A tenant's key\
        \ gets its own figures, and no other tenant's name."
      parameters:
      - name: at
        in: query
        description: When things changed.
        schema:
          $ref: "#/components/schemas/Time"
      - name: window
        in: query
        description: "How far to look each way from at. By default 5m, or longer where\
          \ requests are few."
        schema:
          type: string
          examples:
          - 10m
      - name: from
        in: query
        description: "In place of at, the start of a range to compare with as long\
          \ a time before it."
        schema:
          $ref: "#/components/schemas/Time"
      - name: to
        in: query
        description: The end of that range.
        schema:
          $ref: "#/components/schemas/Time"
      - name: compare
        in: query
        description: "A baseline and a candidate, or one value to compare with the\
          \ rest."
        schema:
          type: string
          examples:
          - "labels.version=v1,v2"
      - $ref: "#/components/parameters/Model"
      - name: tenant
        in: query
        description: Keeps only the findings that hurt this tenant.
        schema:
          type: string
      responses:
        "200":
          description: "The findings, most important first."
          content:
            application/json:
              schema:
                type: object
                required:
                - findings
                - compared
                - notes
                properties:
                  findings:
                    type: array
                    items:
                      $ref: "#/components/schemas/Finding"
                  compared:
                    type: array
                    description: "The models with enough requests. If it is empty,\
                      \ nothing could be judged."
                    items:
                      type: object
                      required:
                      - model
                      - before
                      - after
                      properties:
                        model:
                          type: string
                        before:
                          $ref: "#/components/schemas/ComparedSide"
                        after:
                          $ref: "#/components/schemas/ComparedSide"
                  notes:
                    type: array
                    items:
                      type: string
        default:
          $ref: "#/components/responses/Error"
  /api/v1/dead-letters:
    get:
      operationId: listDeadLetters
      summary: "Rejected input, newest first. from and to apply to when it was received."
      parameters:
      - $ref: "#/components/parameters/From"
      - $ref: "#/components/parameters/To"
      - $ref: "#/components/parameters/LetterIds"
      - $ref: "#/components/parameters/LetterFault"
      - $ref: "#/components/parameters/LetterReason"
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/LetterReplayed"
      - $ref: "#/components/parameters/Limit"
      - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: "A page of 50 by default, and of at most 200."
          content:
            application/json:
              schema:
                type: object
                required:
                - dead_letters
                - next_cursor
                properties:
                  dead_letters:
                    type: array
                    items:
                      $ref: "#/components/schemas/DeadLetter"
                  next_cursor:
                    $ref: "#/components/schemas/NextCursor"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/dead-letters/reasons:
    get:
      operationId: countDeadLetters
      summary: "Rejected input, counted by reason. Reasons that differ only in values\
        \ count as one."
      parameters:
      - $ref: "#/components/parameters/From"
      - $ref: "#/components/parameters/To"
      - $ref: "#/components/parameters/LetterIds"
      - $ref: "#/components/parameters/LetterFault"
      - $ref: "#/components/parameters/LetterReason"
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/LetterReplayed"
      responses:
        "200":
          description: "The 1,000 most common, each with one of its reasons."
          content:
            application/json:
              schema:
                type: object
                required:
                - reasons
                properties:
                  reasons:
                    type: array
                    items:
                      type: object
                      required:
                      - fault
                      - reason
                      - letters
                      - replayed
                      - first
                      - last
                      properties:
                        fault:
                          $ref: "#/components/schemas/Fault"
                        reason:
                          type: string
                        letters:
                          type: integer
                        replayed:
                          type: integer
                        first:
                          $ref: "#/components/schemas/Time"
                        last:
                          $ref: "#/components/schemas/Time"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/dead-letters/{id}:
    get:
      operationId: getDeadLetter
      summary: "One dead letter, with its bytes."
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: The letter.
          content:
            application/json:
              schema:
                allOf:
                - $ref: "#/components/schemas/DeadLetter"
                - required:
                  - payload_base64
                  properties:
                    payload_base64:
                      type: string
        default:
          $ref: "#/components/responses/Error"
  /api/v1/dead-letters/replay:
    post:
      operationId: replayDeadLetters
      summary: "Sends the letters of one page that would now be accepted, oldest first."
      parameters:
      - $ref: "#/components/parameters/From"
      - $ref: "#/components/parameters/To"
      - $ref: "#/components/parameters/LetterIds"
      - $ref: "#/components/parameters/LetterFault"
      - $ref: "#/components/parameters/LetterReason"
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/LetterReplayed"
      - name: dry_run
        in: query
        description: Send and mark nothing.
        schema:
          type: boolean
      - $ref: "#/components/parameters/Limit"
      - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Kafka has those that were replayed.
          content:
            application/json:
              schema:
                type: object
                required:
                - dry_run
                - outcomes
                - next_cursor
                properties:
                  dry_run:
                    type: boolean
                  next_cursor:
                    $ref: "#/components/schemas/NextCursor"
                  outcomes:
                    type: array
                    items:
                      type: object
                      required:
                      - id
                      - outcome
                      - explanation
                      properties:
                        id:
                          type: string
                        outcome:
                          type: string
                          enum:
                          - replayed
                          - already_replayed
                          - truncated
                          - not_an_event
                          - too_late
                          - rejected_again
                        explanation:
                          type:
                          - string
                          - "null"
        default:
          $ref: "#/components/responses/Error"
  /api/v1/dashboard:
    get:
      operationId: getDashboardContext
      summary: "Who is calling, and how fresh the data is."
      parameters:
      - $ref: "#/components/parameters/Tenant"
      responses:
        "200":
          description: What every view of the dashboard needs.
          content:
            application/json:
              schema:
                type: object
                required:
                - role
                - tenant
                - now
                - pipeline_clock
                - window_seconds
                - stall_ms
                - labels
                - simulated
                properties:
                  role:
                    type: string
                    enum:
                    - admin
                    - viewer
                    - tenant
                    description: admin if there are no keys.
                  tenant:
                    type:
                    - string
                    - "null"
                    description: That of a tenant's key.
                  now:
                    $ref: "#/components/schemas/Time"
                  pipeline_clock:
                    $ref: "#/components/schemas/OptionalTime"
                  window_seconds:
                    type: integer
                  stall_ms:
                    type: integer
                    description: A longer gap is a stall whatever the SLO says.
                  labels:
                    type: array
                    description: Those that windows hold.
                    items:
                      type: string
                  simulated:
                    type: boolean
        default:
          $ref: "#/components/responses/Error"
  /api/v1/dashboard/slos:
    get:
      operationId: listSlosInUse
      summary: "The SLOs that judged the latest 20,000 requests of a selection."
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
                required:
                - slos
                properties:
                  slos:
                    type: array
                    items:
                      type: object
                      required:
                      - name
                      - objective
                      - targets_ms
                      properties:
                        name:
                          type: string
                        objective:
                          type: number
                        targets_ms:
                          type: object
                          additionalProperties:
                            type: number
        default:
          $ref: "#/components/responses/Error"
  /api/v1/dashboard/prefills:
    get:
      operationId: listPrefillsBeside
      summary: The prefills that ran on a request's node during it.
      description: "Only those of requests that have finished, within an hour of this\
        \ one. A tenant's key gets only the times of another tenant's prefill."
      parameters:
      - name: request_id
        in: query
        required: true
        schema:
          type: string
      - $ref: "#/components/parameters/Tenant"
      responses:
        "200":
          description: "The 500 with the most uncached input, in order of start."
          content:
            application/json:
              schema:
                type: object
                required:
                - prefills
                - truncated
                properties:
                  truncated:
                    type: boolean
                  prefills:
                    type: array
                    items:
                      type: object
                      required:
                      - start_ms
                      - end_ms
                      - timed
                      properties:
                        start_ms:
                          type: number
                          description: From the request's arrival. May be negative.
                        end_ms:
                          type: number
                          description: The other request's first token.
                        timed:
                          type: boolean
                          description: If false the span may hold waiting too.
                        request_id:
                          type: string
                        tenant:
                          type: string
                        uncached_input_tokens:
                          type: integer
        default:
          $ref: "#/components/responses/Error"
components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: Needed only if the configuration lists keys.
  parameters:
    From:
      name: from
      in: query
      description: "The start of the range, included. All time by default."
      schema:
        type: string
        format: date-time
    To:
      name: to
      in: query
      description: "The end of the range, not included. All time by default."
      schema:
        type: string
        format: date-time
    Tenant:
      name: tenant
      in: query
      description: "Only this tenant. A tenant's key always reads its own, and may\
        \ name no other."
      schema:
        type: string
    Model:
      name: model
      in: query
      description: Only this model.
      schema:
        type: string
    UseCase:
      name: use_case
      in: query
      description: Only this use case.
      schema:
        type: string
    Node:
      name: node
      in: query
      description: Only this node.
      schema:
        type: string
    Labels:
      name: labels.*
      in: query
      description: "Only these label values, as in labels.version=v2."
      style: form
      explode: true
      schema:
        type: object
        propertyNames:
          pattern: ^labels\.
        additionalProperties:
          type: string
    Limit:
      name: limit
      in: query
      description: The most rows in a page.
      schema:
        type: integer
        minimum: 1
    Cursor:
      name: cursor
      in: query
      description: The next_cursor of the page before. Keep the other parameters as
        they were.
      schema:
        type: string
    GroupBy:
      name: group_by
      in: query
      description: "none, or any of model, tenant, use_case, node and labels.NAME.\
        \ The default is none for /series, and model,tenant elsewhere. node goes with\
        \ neither tenant nor use_case."
      explode: false
      schema:
        type: array
        items:
          type: string
    SeriesStep:
      name: step
      in: query
      description: "As in 10s, 5m, 1h or 1d. By default one that suits a chart, or\
        \ 1h in an export."
      schema:
        type: string
        pattern: "^[1-9][0-9]*[smhd]?$"
    RequestId:
      name: request_id
      in: query
      schema:
        type: string
    ParentId:
      name: parent_id
      in: query
      schema:
        type: string
    TraceId:
      name: trace_id
      in: query
      schema:
        type: string
    SloName:
      name: slo
      in: query
      description: The SLO that judged it.
      schema:
        type: string
    ErrorType:
      name: error_type
      in: query
      schema:
        type: string
    RequestStatus:
      name: status
      in: query
      explode: false
      schema:
        type: array
        items:
          $ref: "#/components/schemas/RequestStatus"
    Verdict:
      name: verdict
      in: query
      explode: false
      schema:
        type: array
        items:
          $ref: "#/components/schemas/Verdict"
    Missed:
      name: missed
      in: query
      description: "Missed one of these targets (ttft, tpot, itl, e2e, stage.NAME),\
        \ or any."
      explode: false
      schema:
        type: array
        items:
          type: string
    MinTtft:
      name: min_ttft_ms
      in: query
      description: At least this slow.
      schema:
        type: number
    MinTpot:
      name: min_tpot_ms
      in: query
      description: At least this slow.
      schema:
        type: number
    MinE2e:
      name: min_e2e_ms
      in: query
      description: At least this slow.
      schema:
        type: number
    MinTtst:
      name: min_ttst_ms
      in: query
      description: At least this slow.
      schema:
        type: number
    MinMaxGap:
      name: min_max_gap_ms
      in: query
      description: At least this slow.
      schema:
        type: number
    MinTtfa:
      name: min_ttfa_ms
      in: query
      description: At least this slow.
      schema:
        type: number
    ExportFormat:
      name: format
      in: query
      schema:
        type: string
        enum:
        - csv
        - parquet
        default: csv
    BillingMonth:
      name: month
      in: query
      description: In the billing time zone. The present month by default.
      schema:
        $ref: "#/components/schemas/Month"
    FinalInvoice:
      name: final
      in: query
      description: "The tenant leaves, so its month ends now or at until."
      schema:
        type: boolean
    FinalUntil:
      name: until
      in: query
      description: "A whole minute, or a date in the billing time zone. Not included."
      schema:
        type: string
    ErasedTenant:
      name: tenant
      in: query
      required: true
      description: The exact name. No character is a wildcard.
      schema:
        type: string
    LetterIds:
      name: id
      in: query
      explode: false
      schema:
        type: array
        items:
          type: string
    LetterFault:
      name: fault
      in: query
      explode: false
      schema:
        type: array
        items:
          $ref: "#/components/schemas/Fault"
    LetterReason:
      name: reason
      in: query
      description: Text that the reason holds.
      schema:
        type: string
    LetterReplayed:
      name: replayed
      in: query
      schema:
        type: boolean
  responses:
    Error:
      description: "400 for a bad parameter, 401 without a valid key, 403 for the\
        \ wrong role or tenant, 404 for what does not exist, and 503 with Retry-After\
        \ while starting or in an outage."
      content:
        application/json:
          schema:
            type: object
            required:
            - error
            properties:
              error:
                type: string
    Readiness:
      description: "The state, and what stands in the way."
      content:
        application/json:
          schema:
            type: object
            required:
            - state
            - reasons
            properties:
              state:
                $ref: "#/components/schemas/State"
              reasons:
                type: array
                items:
                  type: string
    Receipt:
      description: "What became of the body. 202 means that Kafka has it; 400, that\
        \ nothing was valid."
      content:
        application/json:
          schema:
            type: object
            properties:
              accepted:
                type: integer
              rejected:
                type: integer
              error:
                type: string
              errors:
                type: array
                description: The first 100 rejections.
                items:
                  type: object
                  properties:
                    line:
                      type: integer
                    reason:
                      type: string
    Export:
      description: The whole table. A failure part way breaks the connection.
      content:
        text/csv: {}
        application/vnd.apache.parquet: {}
    BillingRefusal:
      description: "It cannot be done as things stand, and nothing has changed."
      content:
        application/json:
          schema:
            type: object
            required:
            - error
            properties:
              error:
                type: string
    Credits:
      description: The credits.
      content:
        application/json:
          schema:
            type: object
            required:
            - credits
            properties:
              credits:
                type: array
                items:
                  type: object
                  properties:
                    id:
                      type: string
                    tenant:
                      type: string
                    month:
                      $ref: "#/components/schemas/Month"
                    currency:
                      type: string
                    amount:
                      $ref: "#/components/schemas/Amount"
                    reason:
                      type: string
                    recorded_at:
                      $ref: "#/components/schemas/Time"
                    invoice:
                      type:
                      - string
                      - "null"
                      description: The closed invoice that holds it.
                    withdrawn_at:
                      $ref: "#/components/schemas/OptionalTime"
    Erasure:
      description: What the store held under the name before this call.
      content:
        application/json:
          schema:
            type: object
            required:
            - tenant
            - changed
            - erased_at
            - readmitted_from
            - dropped_requests
            - requests
            - summary_rows
            - ledger_rows
            - dead_letters
            - unbilled
            - invoices_erased
            - invoices_kept
            - notes
            properties:
              tenant:
                type: string
              changed:
                type: boolean
                description: False for a preview.
              erased_at:
                type:
                - string
                - "null"
                format: date-time
              readmitted_from:
                type:
                - string
                - "null"
                format: date-time
              dropped_requests:
                type: integer
                description: Those that came under the name while it was erased.
              requests:
                type: integer
              summary_rows:
                type: integer
                description: Its windows and their rollups.
              ledger_rows:
                type: integer
              dead_letters:
                type: integer
              unbilled:
                type: object
                description: What no closed invoice has settled.
                required:
                - requests
                - unpriced_requests
                - amounts
                - credits
                properties:
                  requests:
                    type: integer
                  unpriced_requests:
                    type: integer
                  amounts:
                    type: object
                    description: Exact decimals by currency.
                    additionalProperties:
                      type: string
                  credits:
                    type: integer
              invoices_erased:
                type: array
                items:
                  type: string
              invoices_kept:
                type: array
                items:
                  type: string
              notes:
                type: array
                items:
                  type: string
  schemas:
    Time:
      type: string
      format: date-time
    OptionalTime:
      type:
      - string
      - "null"
      format: date-time
    Amount:
      type: string
      pattern: "^-?[0-9]+(\\.[0-9]+)?$"
      description: Exact money.
    Counts:
      type: object
      additionalProperties:
        type: integer
    Texts:
      type: object
      additionalProperties:
        type: string
    NextCursor:
      type:
      - string
      - "null"
      description: Fetches the next page. Null on the last.
    State:
      type: string
      enum:
      - starting
      - ready
      - waiting
      - stopping
    Status:
      type: object
      required:
      - state
      - reasons
      - version
      - roles
      - streams_state
      - lag
      - config
      properties:
        state:
          $ref: "#/components/schemas/State"
        reasons:
          type: array
          items:
            type: string
        version:
          type: string
        roles:
          type: array
          items:
            type: string
        simulated:
          type: boolean
          description: True in the demo.
        streams_state:
          type:
          - string
          - "null"
        lag:
          type: object
          properties:
            streams_records:
              type:
              - integer
              - "null"
            sink_records:
              type:
              - integer
              - "null"
        config:
          type: object
          description: How this process's configuration stands to its file.
          required:
          - state
          - digest
          - loaded_at
          - faults
          - restart_required
          properties:
            state:
              type: string
              enum:
              - current
              - restart_required
              - rejected
            digest:
              type: string
              description: Names the SLOs and prices in force.
            loaded_at:
              $ref: "#/components/schemas/Time"
            faults:
              type: array
              items:
                type: string
              description: Why the file is refused.
            restart_required:
              type: array
              items:
                type: string
              description: Changed settings that are not in force.
        events:
          type: object
          required:
          - read
          - accepted
          - duplicate
          - rejected
          additionalProperties:
            type: integer
        open_requests:
          type: integer
        rerouted:
          type: integer
        expired:
          type: integer
        spilled_parts:
          type: integer
        dead_letters:
          $ref: "#/components/schemas/Counts"
        pipeline_clock:
          $ref: "#/components/schemas/OptionalTime"
        freshness_seconds:
          type:
          - number
          - "null"
    Metric:
      type: string
      enum:
      - ttft
      - tpot
      - itl
      - e2e
      - ttst
      - max_gap
      - ttfa
      - failed_e2e
    CoveredRange:
      type: object
      description: "What the answer really covers, on the edges of stored windows.\
        \ Null is no limit."
      required:
      - from
      - to
      properties:
        from:
          $ref: "#/components/schemas/OptionalTime"
        to:
          $ref: "#/components/schemas/OptionalTime"
    Point:
      allOf:
      - $ref: "#/components/schemas/Figures"
      - required:
        - time
        - arrivals
        - open_requests
        properties:
          time:
            $ref: "#/components/schemas/Time"
          arrivals:
            type: integer
          open_requests:
            type: number
            description: The mean over the step.
          histograms:
            type: object
            additionalProperties:
              type: array
              items:
                type: integer
    Statistics:
      type: object
      required:
      - count
      - mean
      - min
      - max
      - p50
      - p90
      - p95
      - p99
      - p999
      properties:
        count:
          type: integer
        mean:
          type: number
        min:
          type: number
        max:
          type: number
        p50:
          type: number
        p90:
          type: number
        p95:
          type: number
        p99:
          type: number
        p999:
          type: number
    Figures:
      type: object
      required:
      - requests
      - flags
      - tokens
      - latency_ms
      - stages_ms
      - goodput
      - cost
      - throughput
      properties:
        requests:
          type: object
          required:
          - total
          - ok
          - error
          - cancelled
          - throttled
          - invalid
          - lost
          additionalProperties:
            type: integer
        flags:
          type: object
          required:
          - incomplete
          - clock_skew
          - estimated
          additionalProperties:
            type: integer
        tokens:
          type: object
          required:
          - input
          - cached_input
          - cache_write
          - output
          - reasoning
          additionalProperties:
            type: integer
        latency_ms:
          type: object
          propertyNames:
            $ref: "#/components/schemas/Metric"
          additionalProperties:
            $ref: "#/components/schemas/Statistics"
        stages_ms:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/Statistics"
        goodput:
          type: object
          required:
          - eligible
          - good
          - unmeasured
          - ratio
          - missed
          properties:
            eligible:
              type: integer
            good:
              type: integer
            unmeasured:
              type: integer
            ratio:
              type:
              - number
              - "null"
            missed:
              $ref: "#/components/schemas/Counts"
        cost:
          type: object
          required:
          - currency
          - amount
          - unpriced_requests
          properties:
            currency:
              type: string
            amount:
              $ref: "#/components/schemas/Amount"
            unpriced_requests:
              type: integer
            other_currencies:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Amount"
        throughput:
          type: object
          properties:
            seconds:
              type: number
            requests_per_s:
              type:
              - number
              - "null"
            output_tokens_per_s:
              type:
              - number
              - "null"
            good_requests_per_s:
              type:
              - number
              - "null"
        cache_hit_share:
          type:
          - number
          - "null"
        ttft_share:
          type: object
          required:
          - under_200ms
          - 200_to_500ms
          - 500_to_1000ms
          - over_1s
          additionalProperties:
            type:
            - number
            - "null"
    RequestStatus:
      type: string
      enum:
      - ok
      - error
      - cancelled
      - throttled
      - invalid
      - lost
    Verdict:
      type: string
      enum:
      - good
      - bad
      - unmeasured
      - excluded
    Request:
      type: object
      required:
      - request_id
      - model
      - tenant
      - status
      - finish
      - tokens
      - latency_ms
      - slo
      - cost
      properties:
        request_id:
          type: string
        parent_id:
          type:
          - string
          - "null"
        trace_id:
          type:
          - string
          - "null"
        model:
          type: string
        tenant:
          type: string
        use_case:
          type:
          - string
          - "null"
        node:
          type:
          - string
          - "null"
        labels:
          $ref: "#/components/schemas/Texts"
        status:
          $ref: "#/components/schemas/RequestStatus"
        http_status:
          type:
          - integer
          - "null"
        error_type:
          type:
          - string
          - "null"
        arrival:
          $ref: "#/components/schemas/OptionalTime"
        finish:
          $ref: "#/components/schemas/Time"
        revision:
          type: integer
          description: Over 0 if it was first taken for lost.
        chunks:
          type:
          - integer
          - "null"
        answer_index:
          type:
          - integer
          - "null"
        flags:
          type: object
          required:
          - incomplete
          - clock_skew
          - estimated
          additionalProperties:
            type: boolean
        tokens:
          type: object
          required:
          - input
          - cached_input
          - cache_write
          - output
          - reasoning
          properties:
            timed:
              type:
              - integer
              - "null"
          additionalProperties:
            type: integer
        latency_ms:
          type: object
          description: What is unknown is absent.
          propertyNames:
            $ref: "#/components/schemas/Metric"
          additionalProperties:
            type: number
        stages_ms:
          type: object
          additionalProperties:
            type: number
        slo:
          type: object
          required:
          - name
          - verdict
          - missed
          properties:
            name:
              type: string
            verdict:
              $ref: "#/components/schemas/Verdict"
            missed:
              type: array
              items:
                type: string
            targets_ms:
              type: object
              description: "As configured now. Only for one request, and if its SLO\
                \ still applies."
              additionalProperties:
                type: number
        cost:
          type: object
          required:
          - billable
          - currency
          - amount
          properties:
            billable:
              type: boolean
            currency:
              type:
              - string
              - "null"
            amount:
              type:
              - string
              - "null"
              description: Exact. Null if not billed or not priced.
            rule:
              type: string
            tier_above_input_tokens:
              type:
              - integer
              - "null"
            per_million:
              type: object
              additionalProperties:
                $ref: "#/components/schemas/Amount"
        timeline_state:
          type: string
          enum:
          - kept
          - dropped
          - truncated
          - none
    ChunkRun:
      type: object
      description: Consecutive chunks. An answer with holes has several runs.
      required:
      - index
      - time
      - offset_us
      - gaps_us
      properties:
        index:
          type: integer
          description: The position of the first chunk.
        time:
          $ref: "#/components/schemas/OptionalTime"
        offset_us:
          type:
          - integer
          - "null"
          description: From the arrival to the first chunk.
        gaps_us:
          type: array
          items:
            type: integer
        counts:
          type: array
          description: Tokens in each chunk. Absent if all 1.
          items:
            type: integer
    Month:
      type: string
      pattern: "^[0-9]{4}-[0-9]{2}$"
    AmountIfPriced:
      type:
      - string
      - "null"
      pattern: "^-?[0-9]+(\\.[0-9]+)?$"
    TokenClass:
      type:
      - string
      - "null"
      enum:
      - input
      - cached_input
      - cache_write
      - output
      - reasoning
      - null
      description: "Each token is in one class, so input leaves out the cache, and\
        \ output reasoning."
    BilledTokens:
      type: object
      description: "As in a summary, input includes the cache, and output reasoning."
      properties:
        input:
          type: integer
        cached_input:
          type: integer
        cache_write:
          type: integer
        output:
          type: integer
        reasoning:
          type: integer
    UsageRow:
      type: object
      properties:
        start:
          $ref: "#/components/schemas/OptionalTime"
        tenant:
          type: string
        model:
          type: string
        status:
          type: string
        billable:
          type: boolean
        estimated:
          type: boolean
        unpriced:
          type: boolean
        unknown_tenant:
          type: boolean
        requests:
          type: integer
        input_tokens:
          type: integer
          description: With cache reads and writes.
        cached_input_tokens:
          type: integer
        cache_write_tokens:
          type: integer
        output_tokens:
          type: integer
          description: With reasoning.
        reasoning_tokens:
          type: integer
        price_rule:
          type:
          - string
          - "null"
        tier_above_input_tokens:
          type:
          - integer
          - "null"
        currency:
          type:
          - string
          - "null"
        input_rate:
          $ref: "#/components/schemas/AmountIfPriced"
        cached_input_rate:
          $ref: "#/components/schemas/AmountIfPriced"
        cache_write_rate:
          $ref: "#/components/schemas/AmountIfPriced"
        output_rate:
          $ref: "#/components/schemas/AmountIfPriced"
        reasoning_rate:
          $ref: "#/components/schemas/AmountIfPriced"
        cost:
          $ref: "#/components/schemas/AmountIfPriced"
    InvoiceMonth:
      type: object
      required:
      - month
      - invoices
      - notes
      properties:
        month:
          $ref: "#/components/schemas/Month"
        invoices:
          type: array
          items:
            $ref: "#/components/schemas/Invoice"
        notes:
          type: array
          items:
            type: string
    Invoice:
      type: object
      properties:
        number:
          type:
          - string
          - "null"
          description: Null on a draft.
        status:
          type: string
          enum:
          - draft
          - closed
        issuer:
          type: string
        tenant:
          type: string
        unknown_tenant:
          type: boolean
        month:
          $ref: "#/components/schemas/Month"
        time_zone:
          type: string
        from:
          $ref: "#/components/schemas/Time"
        to:
          $ref: "#/components/schemas/Time"
        final_invoice:
          type: boolean
        closed_at:
          $ref: "#/components/schemas/OptionalTime"
        currency:
          type: string
        lines:
          type: array
          items:
            $ref: "#/components/schemas/InvoiceLine"
        unpriced:
          type: array
          items:
            type: object
            properties:
              month:
                $ref: "#/components/schemas/Month"
              model:
                type: string
              requests:
                type: integer
              tokens:
                $ref: "#/components/schemas/BilledTokens"
        requests:
          type: integer
        estimated_requests:
          type: integer
        unpriced_requests:
          type: integer
        exact_total:
          $ref: "#/components/schemas/Amount"
        total:
          $ref: "#/components/schemas/Amount"
    InvoiceLine:
      type: object
      properties:
        line:
          type: integer
        kind:
          type: string
          enum:
          - usage
          - correction
          - credit
        month:
          $ref: "#/components/schemas/Month"
        description:
          type: string
        model:
          type:
          - string
          - "null"
        price_rule:
          type:
          - string
          - "null"
        tier_above_input_tokens:
          type:
          - integer
          - "null"
        token_class:
          $ref: "#/components/schemas/TokenClass"
        tokens:
          type:
          - integer
          - "null"
        estimated_tokens:
          type:
          - integer
          - "null"
        rate_per_million:
          $ref: "#/components/schemas/AmountIfPriced"
        credit_id:
          type:
          - string
          - "null"
        exact_amount:
          $ref: "#/components/schemas/Amount"
        amount:
          $ref: "#/components/schemas/Amount"
    InvoiceRequest:
      type: object
      properties:
        invoice:
          type:
          - string
          - "null"
        line:
          type:
          - integer
          - "null"
          description: Null for unpriced usage.
        tenant:
          type: string
        request_id:
          type: string
        finish:
          $ref: "#/components/schemas/Time"
        model:
          type: string
        status:
          type: string
        estimated:
          type: boolean
        price_rule:
          type:
          - string
          - "null"
        tier_above_input_tokens:
          type:
          - integer
          - "null"
        token_class:
          $ref: "#/components/schemas/TokenClass"
        tokens:
          type: integer
          description: Negative where a correction takes them back.
        rate_per_million:
          $ref: "#/components/schemas/AmountIfPriced"
        amount:
          $ref: "#/components/schemas/AmountIfPriced"
        currency:
          type: string
    ReportPeriod:
      type: object
      properties:
        from:
          $ref: "#/components/schemas/Time"
        to:
          $ref: "#/components/schemas/Time"
    ReportFigures:
      type: object
      properties:
        requests:
          type: integer
        failed_requests:
          type: integer
        estimated_requests:
          type: integer
        unpriced_requests:
          type: integer
        tokens:
          $ref: "#/components/schemas/BilledTokens"
        eligible:
          type: integer
        good:
          type: integer
        goodput:
          type:
          - number
          - "null"
        good_output_tokens:
          type: integer
        costs:
          type: array
          items:
            type: object
            properties:
              currency:
                type: string
              amount:
                $ref: "#/components/schemas/Amount"
              per_million_good_tokens:
                $ref: "#/components/schemas/AmountIfPriced"
              caching_saved:
                $ref: "#/components/schemas/Amount"
              by_model:
                type: object
                additionalProperties:
                  $ref: "#/components/schemas/Amount"
        error_budgets:
          type: array
          items:
            type: object
            properties:
              slo:
                type: string
              objective:
                type:
                - number
                - "null"
              eligible:
                type: integer
              bad:
                type: integer
              allowed_bad:
                type:
                - number
                - "null"
              spent:
                type:
                - number
                - "null"
                description: 1 is the whole budget.
        latency_ms:
          type: object
          description: "By metric, the same figures as in a summary."
          additionalProperties:
            type: object
            additionalProperties:
              type: number
    Alert:
      type: object
      description: "The fields of alert.avsc, which describes each. A webhook's body\
        \ is one of these."
      required:
      - id
      - state
      - kind
      - severity
      - started_at
      - summary
      - numbers
      - tenants
      properties:
        id:
          type: string
        state:
          type: string
          enum:
          - firing
          - resolved
        kind:
          type: string
          enum:
          - burn_rate
          - ceiling
          - hung_requests
          - silent
          - budget_forecast
          - budget_exceeded
          - unknown
        severity:
          type: string
          enum:
          - page
          - ticket
        rule:
          type:
          - string
          - "null"
        model:
          type:
          - string
          - "null"
        node:
          type:
          - string
          - "null"
        tenant:
          type:
          - string
          - "null"
        started_at:
          $ref: "#/components/schemas/Time"
        resolved_at:
          $ref: "#/components/schemas/OptionalTime"
        expired:
          type: boolean
        summary:
          type: string
        cause:
          type:
          - string
          - "null"
        evidence:
          type:
          - string
          - "null"
        numbers:
          type: object
          additionalProperties:
            type: number
        amounts:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/Amount"
        currency:
          type:
          - string
          - "null"
        tenants:
          type: array
          items:
            type: object
            required:
            - tenant
            - requests
            properties:
              tenant:
                type: string
              requests:
                type: integer
        tenants_hit:
          type: integer
    RoutingSignal:
      type: object
      required:
      - model
      - node
      - ttft_ms
      - goodput
      - open_requests
      - overdue_requests
      - stalled
      properties:
        model:
          type: string
        node:
          type:
          - string
          - "null"
        ttft_ms:
          type: object
          description: Overdue requests count with their wait so far.
          properties:
            count:
              type: integer
            moving_average:
              type:
              - number
              - "null"
            p95:
              type:
              - number
              - "null"
        goodput:
          type: object
          description: Overdue requests count as bad.
          properties:
            eligible:
              type: integer
            ratio:
              type:
              - number
              - "null"
        open_requests:
          type: integer
        overdue_requests:
          type: integer
          description: Open and past their TTFT or ITL target.
        stalled:
          type: boolean
          description: It has produced nothing since they were due.
        last_event_at:
          $ref: "#/components/schemas/OptionalTime"
    Finding:
      type: object
      required:
      - cause
      - metric
      - model
      - tenant
      - node
      - inferred
      - evidence
      properties:
        cause:
          type: string
          enum:
          - traffic_up
          - capacity_down
          - longer_prompts
          - cache_hits_down
          - slow_decode
          - prefill_interference
          - kv_transfer
          - slow_stage
          - errors
        metric:
          type: string
          enum:
          - ttft
          - tpot
          - itl
          - ttst
          - e2e
          - error_rate
          - goodput
        model:
          type: string
        tenant:
          type:
          - string
          - "null"
          description: "The source, when it is one tenant."
        node:
          type:
          - string
          - "null"
          description: "The source, when it is one node."
        inferred:
          type: boolean
          description: The events do not time the cause itself.
        evidence:
          type: string
    ComparedSide:
      type: object
      description: "The requests of one side, with their first and last arrival."
      required:
      - from
      - to
      - requests
      properties:
        from:
          $ref: "#/components/schemas/Time"
        to:
          $ref: "#/components/schemas/Time"
        requests:
          type: integer
    Fault:
      type: string
      enum:
      - malformed
      - invalid
      - too_large
      - future
      - too_late
      - expired
      - cut
    DeadLetter:
      type: object
      required:
      - id
      - fault
      - reason
      - received
      - replayed
      - payload_bytes
      - truncated
      - preview
      properties:
        id:
          type: string
        fault:
          $ref: "#/components/schemas/Fault"
        reason:
          type: string
        received:
          $ref: "#/components/schemas/Time"
        replayed:
          $ref: "#/components/schemas/OptionalTime"
        request_id:
          type:
          - string
          - "null"
        origin:
          type:
          - string
          - "null"
          description: Where a gateway read it.
        topic:
          type: string
        partition:
          type: integer
        offset:
          type: integer
        payload_bytes:
          type: integer
          description: The size as sent.
        truncated:
          type: boolean
        preview:
          type: string
          description: The first 200 bytes.
