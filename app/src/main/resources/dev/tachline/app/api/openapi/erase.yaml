paths:
  /api/v1/erase:
    post:
      operationId: eraseTenant
      summary: Erase a tenant, or say what that would remove.
      description: For admins. It is safe to repeat, which also finishes one that was cut short.
      parameters:
        - $ref: "#/components/parameters/ErasedTenant"
        - {name: confirm, in: query, description: Without it nothing changes., schema: {type: boolean, default: false}}
        - {name: with_invoices, in: query, description: Also erase closed invoices., schema: {type: boolean, default: false}}
        - {name: allow_unbilled, in: query, description: Write off what is not yet invoiced., schema: {type: boolean, default: false}}
      responses:
        "200": {$ref: "#/components/responses/Erasure"}
        "409": {$ref: "#/components/responses/BillingRefusal"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/erase/readmit:
    post:
      operationId: readmitTenant
      summary: Let a new tenant have an erased one's name.
      description: For admins. Requests that finish from the next whole minute on are stored.
      parameters:
        - $ref: "#/components/parameters/ErasedTenant"
        - {name: from, in: query, description: When the new tenant began. By default now., schema: {type: string, format: date-time}}
      responses:
        "200": {$ref: "#/components/responses/Erasure"}
        "409": {$ref: "#/components/responses/BillingRefusal"}
        default: {$ref: "#/components/responses/Error"}
components:
  parameters:
    ErasedTenant:
      name: tenant
      in: query
      required: true
      description: The exact name. No character is a wildcard.
      schema: {type: string}
  responses:
    Erasure:
      description: What the store held under the name before this call.
      content:
        application/json:
          schema:
            type: object
            required: [tenant, changed, erased_at, readmitted_from, dropped_requests, requests, summary_rows, ledger_rows, dead_letters, unbilled, invoices_erased, invoices_kept, notes]
            properties:
              tenant: {type: string}
              changed: {type: boolean, description: False for a preview.}
              erased_at: {type: [string, "null"], format: date-time}
              readmitted_from: {type: [string, "null"], format: date-time}
              dropped_requests: {type: integer, description: Those that came under the name while it was erased.}
              requests: {type: integer}
              summary_rows: {type: integer, description: Its windows and their rollups.}
              ledger_rows: {type: integer}
              dead_letters: {type: integer}
              unbilled:
                type: object
                description: What no closed invoice has settled.
                required: [requests, unpriced_requests, amounts, credits]
                properties:
                  requests: {type: integer}
                  unpriced_requests: {type: integer}
                  amounts: {type: object, description: Exact decimals by currency., additionalProperties: {type: string}}
                  credits: {type: integer}
              invoices_erased: {type: array, items: {type: string}}
              invoices_kept: {type: array, items: {type: string}}
              notes: {type: array, items: {type: string}}
