# Adds a simulated fleet to compose.yaml. The project has a name, and so volumes, of its own, which
# keeps simulated usage off real invoices.
name: tachline-demo

services:
  tachline:
    volumes: ["./compose/demo:/etc/tachline:ro"]

  traffic:
    image: tachline
    pull_policy: never
    command:
      - simulate
      - --scenario=/demo/fleet.yaml
      - --duration=24h
      - --real-time
      - --url=http://tachline:7420
    volumes: ["../app/src/main/resources/dev/tachline/app/demo:/demo:ro"]
    restart: unless-stopped
    read_only: true
    tmpfs: ["/tmp:exec,mode=1777"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 512m
    healthcheck: {disable: true}
    depends_on:
      tachline: {condition: service_healthy}
