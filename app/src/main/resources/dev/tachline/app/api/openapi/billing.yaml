paths:
  /api/v1/usage:
    get:
      operationId: getUsage
      summary: The ledger, summed by tenant, model, status and price.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Model"
        - name: step
          in: query
          description: Splits the sums by minute, hour or day of UTC.
          schema: {type: string, enum: [none, 1m, 1h, 1d], default: none}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Up to 1,000 rows, or 10,000 with limit.
          content:
            application/json:
              schema:
                type: object
                required: [covered, rows, next_cursor]
                properties:
                  covered:
                    type: object
                    description: The range, rounded up to whole minutes.
                    properties:
                      from: {$ref: "#/components/schemas/OptionalTime"}
                      to: {$ref: "#/components/schemas/OptionalTime"}
                  rows: {type: array, items: {$ref: "#/components/schemas/UsageRow"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/invoices:
    get:
      operationId: getInvoices
      summary: A month's invoices, closed or in draft.
      parameters:
        - $ref: "#/components/parameters/BillingMonth"
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/FinalInvoice"
        - $ref: "#/components/parameters/FinalUntil"
        - {name: format, in: query, schema: {type: string, enum: [json, table, csv, html, focus], default: json}}
      responses:
        "200":
          description: One for each tenant and currency.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/InvoiceMonth"}
            text/plain: {}
            text/csv: {}
            text/html: {}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/invoices/close:
    post:
      operationId: closeMonth
      summary: Number a month's drafts and fix them for good. Closing again changes nothing.
      parameters:
        - {name: month, in: query, required: true, schema: {$ref: "#/components/schemas/Month"}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/FinalInvoice"
        - $ref: "#/components/parameters/FinalUntil"
        - {name: allow_early, in: query, description: Though the month is not over., schema: {type: boolean}}
        - {name: allow_lag, in: query, description: Though the pipeline is behind., schema: {type: boolean}}
        - {name: allow_unpriced, in: query, description: Though some usage has no price., schema: {type: boolean}}
      responses:
        "200":
          description: The closed invoices.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/InvoiceMonth"}
        "409": {$ref: "#/components/responses/BillingRefusal"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/invoices/closed:
    get:
      operationId: listClosedInvoices
      summary: Closed invoices of every month, newest first.
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Up to 100, or 1,000 with limit.
          content:
            application/json:
              schema:
                type: object
                required: [invoices, next_cursor]
                properties:
                  invoices: {type: array, items: {$ref: "#/components/schemas/Invoice"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/invoices/requests:
    get:
      operationId: exportInvoiceRequests
      summary: The requests behind one tenant's invoice lines, with the rates used.
      parameters:
        - $ref: "#/components/parameters/BillingMonth"
        - {name: tenant, in: query, description: Required unless the key is a tenant's., schema: {type: string}}
        - $ref: "#/components/parameters/FinalInvoice"
        - $ref: "#/components/parameters/FinalUntil"
        - {name: line, in: query, description: Only this line., schema: {type: integer, minimum: 1}}
        - {name: currency, in: query, description: Only the invoice in this currency., schema: {type: string}}
        - {name: partial, in: query, description: Though some requests have expired., schema: {type: boolean}}
        - {name: format, in: query, schema: {type: string, enum: [json, csv], default: json}}
      responses:
        "200":
          description: A row for each request and token class. All are streamed in one reply.
          content:
            application/json:
              schema:
                type: object
                required: [rows]
                properties:
                  rows: {type: array, items: {$ref: "#/components/schemas/InvoiceRequest"}}
            text/csv: {}
        "409": {$ref: "#/components/responses/BillingRefusal"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/credits:
    get:
      operationId: listCredits
      summary: Credits, oldest first.
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - {name: month, in: query, schema: {$ref: "#/components/schemas/Month"}}
      responses:
        "200": {$ref: "#/components/responses/Credits"}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: recordCredit
      summary: Record a credit. If its month is closed, it goes on the next invoice.
      parameters:
        - {name: tenant, in: query, required: true, schema: {type: string}}
        - {name: month, in: query, required: true, schema: {$ref: "#/components/schemas/Month"}}
        - {name: amount, in: query, required: true, schema: {$ref: "#/components/schemas/Amount"}}
        - {name: reason, in: query, required: true, schema: {type: string, maxLength: 1000}}
        - {name: currency, in: query, description: That of the prices by default., schema: {type: string}}
        - {name: id, in: query, description: With an id a repeat counts once., schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Credits"}
        "409": {$ref: "#/components/responses/BillingRefusal"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/credits/withdraw:
    post:
      operationId: withdrawCredit
      summary: Take back a credit that is not yet invoiced.
      parameters:
        - {name: id, in: query, required: true, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Credits"}
        "409": {$ref: "#/components/responses/BillingRefusal"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/report:
    get:
      operationId: getReport
      summary: Cost, latency, goodput and error budget, against the period before.
      parameters:
        - $ref: "#/components/parameters/BillingMonth"
        - {name: from, in: query, description: A time or a date that stands in for month., schema: {type: string}}
        - {name: to, in: query, description: Not included. Now by default., schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - {name: format, in: query, schema: {type: string, enum: [json, table, csv, html], default: json}}
      responses:
        "200":
          description: Each tenant that had requests in either period.
          content:
            application/json:
              schema:
                type: object
                required: [time_zone, period, previous_period, tenants, notes]
                properties:
                  time_zone: {type: string}
                  period: {$ref: "#/components/schemas/ReportPeriod"}
                  previous_period: {$ref: "#/components/schemas/ReportPeriod"}
                  tenants:
                    type: array
                    items:
                      type: object
                      properties:
                        tenant: {type: string}
                        current: {$ref: "#/components/schemas/ReportFigures"}
                        previous: {$ref: "#/components/schemas/ReportFigures"}
                  notes: {type: array, items: {type: string}}
            text/plain: {}
            text/csv: {}
            text/html: {}
        default: {$ref: "#/components/responses/Error"}
components:
  parameters:
    BillingMonth:
      name: month
      in: query
      description: In the billing time zone. The present month by default.
      schema: {$ref: "#/components/schemas/Month"}
    FinalInvoice:
      name: final
      in: query
      description: The tenant leaves, so its month ends now or at until.
      schema: {type: boolean}
    FinalUntil:
      name: until
      in: query
      description: A whole minute, or a date in the billing time zone. Not included.
      schema: {type: string}
  responses:
    BillingRefusal:
      description: It cannot be done as things stand, and nothing has changed.
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {type: string}}}
    Credits:
      description: The credits.
      content:
        application/json:
          schema:
            type: object
            required: [credits]
            properties:
              credits:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string}
                    tenant: {type: string}
                    month: {$ref: "#/components/schemas/Month"}
                    currency: {type: string}
                    amount: {$ref: "#/components/schemas/Amount"}
                    reason: {type: string}
                    recorded_at: {$ref: "#/components/schemas/Time"}
                    invoice: {type: [string, "null"], description: The closed invoice that holds it.}
                    withdrawn_at: {$ref: "#/components/schemas/OptionalTime"}
  schemas:
    Month: {type: string, pattern: '^[0-9]{4}-[0-9]{2}$'}
    AmountIfPriced: {type: [string, "null"], pattern: '^-?[0-9]+(\.[0-9]+)?$'}
    TokenClass:
      type: [string, "null"]
      enum: [input, cached_input, cache_write, output, reasoning, null]
      description: Each token is in one class, so input leaves out the cache, and output reasoning.
    BilledTokens:
      type: object
      description: As in a summary, input includes the cache, and output reasoning.
      properties:
        input: {type: integer}
        cached_input: {type: integer}
        cache_write: {type: integer}
        output: {type: integer}
        reasoning: {type: integer}
    UsageRow:
      type: object
      properties:
        start: {$ref: "#/components/schemas/OptionalTime"}
        tenant: {type: string}
        model: {type: string}
        status: {type: string}
        billable: {type: boolean}
        estimated: {type: boolean}
        unpriced: {type: boolean}
        unknown_tenant: {type: boolean}
        requests: {type: integer}
        input_tokens: {type: integer, description: With cache reads and writes.}
        cached_input_tokens: {type: integer}
        cache_write_tokens: {type: integer}
        output_tokens: {type: integer, description: With reasoning.}
        reasoning_tokens: {type: integer}
        price_rule: {type: [string, "null"]}
        tier_above_input_tokens: {type: [integer, "null"]}
        currency: {type: [string, "null"]}
        input_rate: {$ref: "#/components/schemas/AmountIfPriced"}
        cached_input_rate: {$ref: "#/components/schemas/AmountIfPriced"}
        cache_write_rate: {$ref: "#/components/schemas/AmountIfPriced"}
        output_rate: {$ref: "#/components/schemas/AmountIfPriced"}
        reasoning_rate: {$ref: "#/components/schemas/AmountIfPriced"}
        cost: {$ref: "#/components/schemas/AmountIfPriced"}
    InvoiceMonth:
      type: object
      required: [month, invoices, notes]
      properties:
        month: {$ref: "#/components/schemas/Month"}
        invoices: {type: array, items: {$ref: "#/components/schemas/Invoice"}}
        notes: {type: array, items: {type: string}}
    Invoice:
      type: object
      properties:
        number: {type: [string, "null"], description: Null on a draft.}
        status: {type: string, enum: [draft, closed]}
        issuer: {type: string}
        tenant: {type: string}
        unknown_tenant: {type: boolean}
        month: {$ref: "#/components/schemas/Month"}
        time_zone: {type: string}
        from: {$ref: "#/components/schemas/Time"}
        to: {$ref: "#/components/schemas/Time"}
        final_invoice: {type: boolean}
        closed_at: {$ref: "#/components/schemas/OptionalTime"}
        currency: {type: string}
        lines: {type: array, items: {$ref: "#/components/schemas/InvoiceLine"}}
        unpriced:
          type: array
          items:
            type: object
            properties:
              month: {$ref: "#/components/schemas/Month"}
              model: {type: string}
              requests: {type: integer}
              tokens: {$ref: "#/components/schemas/BilledTokens"}
        requests: {type: integer}
        estimated_requests: {type: integer}
        unpriced_requests: {type: integer}
        exact_total: {$ref: "#/components/schemas/Amount"}
        total: {$ref: "#/components/schemas/Amount"}
    InvoiceLine:
      type: object
      properties:
        line: {type: integer}
        kind: {type: string, enum: [usage, correction, credit]}
        month: {$ref: "#/components/schemas/Month"}
        description: {type: string}
        model: {type: [string, "null"]}
        price_rule: {type: [string, "null"]}
        tier_above_input_tokens: {type: [integer, "null"]}
        token_class: {$ref: "#/components/schemas/TokenClass"}
        tokens: {type: [integer, "null"]}
        estimated_tokens: {type: [integer, "null"]}
        rate_per_million: {$ref: "#/components/schemas/AmountIfPriced"}
        credit_id: {type: [string, "null"]}
        exact_amount: {$ref: "#/components/schemas/Amount"}
        amount: {$ref: "#/components/schemas/Amount"}
    InvoiceRequest:
      type: object
      properties:
        invoice: {type: [string, "null"]}
        line: {type: [integer, "null"], description: Null for unpriced usage.}
        tenant: {type: string}
        request_id: {type: string}
        finish: {$ref: "#/components/schemas/Time"}
        model: {type: string}
        status: {type: string}
        estimated: {type: boolean}
        price_rule: {type: [string, "null"]}
        tier_above_input_tokens: {type: [integer, "null"]}
        token_class: {$ref: "#/components/schemas/TokenClass"}
        tokens: {type: integer, description: Negative where a correction takes them back.}
        rate_per_million: {$ref: "#/components/schemas/AmountIfPriced"}
        amount: {$ref: "#/components/schemas/AmountIfPriced"}
        currency: {type: string}
    ReportPeriod:
      type: object
      properties:
        from: {$ref: "#/components/schemas/Time"}
        to: {$ref: "#/components/schemas/Time"}
    ReportFigures:
      type: object
      properties:
        requests: {type: integer}
        failed_requests: {type: integer}
        estimated_requests: {type: integer}
        unpriced_requests: {type: integer}
        tokens: {$ref: "#/components/schemas/BilledTokens"}
        eligible: {type: integer}
        good: {type: integer}
        goodput: {type: [number, "null"]}
        good_output_tokens: {type: integer}
        costs:
          type: array
          items:
            type: object
            properties:
              currency: {type: string}
              amount: {$ref: "#/components/schemas/Amount"}
              per_million_good_tokens: {$ref: "#/components/schemas/AmountIfPriced"}
              caching_saved: {$ref: "#/components/schemas/Amount"}
              by_model: {type: object, additionalProperties: {$ref: "#/components/schemas/Amount"}}
        error_budgets:
          type: array
          items:
            type: object
            properties:
              slo: {type: string}
              objective: {type: [number, "null"]}
              eligible: {type: integer}
              bad: {type: integer}
              allowed_bad: {type: [number, "null"]}
              spent: {type: [number, "null"], description: 1 is the whole budget.}
        latency_ms:
          type: object
          description: By metric, the same figures as in a summary.
          additionalProperties: {type: object, additionalProperties: {type: number}}
