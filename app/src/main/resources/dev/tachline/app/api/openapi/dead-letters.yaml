paths:
  /api/v1/dead-letters:
    get:
      operationId: listDeadLetters
      summary: Rejected input, newest first. from and to apply to when it was received.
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
          description: A page of 50 by default, and of at most 200.
          content:
            application/json:
              schema:
                type: object
                required: [dead_letters, next_cursor]
                properties:
                  dead_letters: {type: array, items: {$ref: "#/components/schemas/DeadLetter"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/dead-letters/reasons:
    get:
      operationId: countDeadLetters
      summary: Rejected input, counted by reason. Reasons that differ only in values count as one.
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
          description: The 1,000 most common, each with one of its reasons.
          content:
            application/json:
              schema:
                type: object
                required: [reasons]
                properties:
                  reasons:
                    type: array
                    items:
                      type: object
                      required: [fault, reason, letters, replayed, first, last]
                      properties:
                        fault: {$ref: "#/components/schemas/Fault"}
                        reason: {type: string}
                        letters: {type: integer}
                        replayed: {type: integer}
                        first: {$ref: "#/components/schemas/Time"}
                        last: {$ref: "#/components/schemas/Time"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/dead-letters/{id}:
    get:
      operationId: getDeadLetter
      summary: One dead letter, with its bytes.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: The letter.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/DeadLetter"
                  - {required: [payload_base64], properties: {payload_base64: {type: string}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/dead-letters/replay:
    post:
      operationId: replayDeadLetters
      summary: Sends the letters of one page that would now be accepted, oldest first.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/LetterIds"
        - $ref: "#/components/parameters/LetterFault"
        - $ref: "#/components/parameters/LetterReason"
        - $ref: "#/components/parameters/RequestId"
        - $ref: "#/components/parameters/LetterReplayed"
        - {name: dry_run, in: query, description: Send and mark nothing., schema: {type: boolean}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Kafka has those that were replayed.
          content:
            application/json:
              schema:
                type: object
                required: [dry_run, outcomes, next_cursor]
                properties:
                  dry_run: {type: boolean}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
                  outcomes:
                    type: array
                    items:
                      type: object
                      required: [id, outcome, explanation]
                      properties:
                        id: {type: string}
                        outcome:
                          type: string
                          enum: [replayed, already_replayed, truncated, not_an_event, too_late, rejected_again]
                        explanation: {type: [string, "null"]}
        default: {$ref: "#/components/responses/Error"}
components:
  parameters:
    LetterIds: {name: id, in: query, explode: false, schema: {type: array, items: {type: string}}}
    LetterFault:
      name: fault
      in: query
      explode: false
      schema: {type: array, items: {$ref: "#/components/schemas/Fault"}}
    LetterReason: {name: reason, in: query, description: Text that the reason holds., schema: {type: string}}
    LetterReplayed: {name: replayed, in: query, schema: {type: boolean}}
  schemas:
    Fault: {type: string, enum: [malformed, invalid, too_large, future, too_late, expired, cut]}
    DeadLetter:
      type: object
      required: [id, fault, reason, received, replayed, payload_bytes, truncated, preview]
      properties:
        id: {type: string}
        fault: {$ref: "#/components/schemas/Fault"}
        reason: {type: string}
        received: {$ref: "#/components/schemas/Time"}
        replayed: {$ref: "#/components/schemas/OptionalTime"}
        request_id: {type: [string, "null"]}
        origin: {type: [string, "null"], description: Where a gateway read it.}
        topic: {type: string}
        partition: {type: integer}
        offset: {type: integer}
        payload_bytes: {type: integer, description: The size as sent.}
        truncated: {type: boolean}
        preview: {type: string, description: The first 200 bytes.}
