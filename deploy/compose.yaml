# Tachline on one machine, with all that it talks to. See docs/deploy.md.
# Nothing here asks for a key, so every port is published on 127.0.0.1 alone.
name: tachline

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 3m

x-tachline-password: &tachline-password ${TACHLINE_DB_PASSWORD:-tachline}
x-grafana-password: &grafana-password ${GRAFANA_DB_PASSWORD:-grafana}
x-postgres-image: &postgres-image postgres:17.11

services:
  tachline:
    <<: *service
    image: tachline
    pull_policy: build
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command:
      - serve
      - --host=0.0.0.0
      - --allow-no-keys
      - --config=/etc/tachline/tachline.yaml
      - --data-dir=/var/lib/tachline
      - --kafka=kafka:9092
      - --registry=http://registry:8081
      - --db=jdbc:postgresql://postgres:5432/tachline?user=tachline
    environment:
      PGPASSWORD: *tachline-password
    ports: ["127.0.0.1:${TACHLINE_HTTP_PORT:-7420}:7420"]
    volumes:
      # A folder, since a mounted file stays as it was when an editor replaces it.
      - ./compose/config:/etc/tachline:ro
      - tachline:/var/lib/tachline
    read_only: true
    # Native libraries are unpacked here, and a tmpfs is noexec unless it says otherwise.
    tmpfs: ["/tmp:exec,mode=1777"]
    cap_drop: [ALL]
    mem_limit: ${TACHLINE_MEMORY:-3g}
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      test: [CMD, tachline-ready, "7420"]
    depends_on:
      kafka: {condition: service_healthy}
      registry: {condition: service_healthy}
      postgres: {condition: service_healthy}

  kafka:
    <<: *service
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: SERVICES://:9092,HOST://:7421,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: SERVICES://kafka:9092,HOST://127.0.0.1:${KAFKA_HOST_PORT:-7421}
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: SERVICES:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICES
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # A topic that a producer made by accident would lack the settings that Tachline needs.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # A year. Offsets must outlast a long pause, or the events that are left would be read again.
      KAFKA_OFFSETS_RETENTION_MINUTES: 525600
      # There is no other broker to hand partitions to.
      KAFKA_CONTROLLED_SHUTDOWN_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    ports: ["127.0.0.1:${KAFKA_HOST_PORT:-7421}:7421"]
    volumes: ["kafka:/var/lib/kafka/data"]
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      # Kafka's own tools would start a JVM each time.
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9092"]

  registry:
    <<: *service
    image: confluentinc/cp-schema-registry:8.3.0
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: PLAINTEXT://kafka:9092
      SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR: 1
    ports: ["127.0.0.1:${REGISTRY_PORT:-8081}:8081"]
    healthcheck:
      <<: *health
      # Not every release of this image has curl.
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/8081
          && printf 'GET /subjects HTTP/1.0\r\n\r\n' >&3
          && read -r _ status _ <&3
          && [[ $$status == 200 ]]
    depends_on:
      kafka: {condition: service_healthy}

  postgres:
    <<: *service
    image: *postgres-image
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-postgres}
      TACHLINE_DB_PASSWORD: *tachline-password
      GRAFANA_DB_PASSWORD: *grafana-password
    volumes:
      - ./postgres/create.sql:/docker-entrypoint-initdb.d/create.sql:ro
      - postgres:/var/lib/postgresql/data
    shm_size: 256m
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      # By TCP, since the server that runs create.sql listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tachline]

  # Runs at each start, once Tachline has made or upgraded its views.
  grants:
    <<: *service
    image: *postgres-image
    restart: "no"
    user: postgres
    command:
      - psql
      - --host=postgres
      - --username=tachline
      - --dbname=tachline
      - --set=ON_ERROR_STOP=1
      - --file=/sql/grant-grafana.sql
    environment:
      PGPASSWORD: *tachline-password
    volumes: ["./postgres:/sql:ro"]
    depends_on:
      tachline: {condition: service_healthy}

  prometheus:
    <<: *service
    image: prom/prometheus:v3.8.1
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      # From 3.9 on this does nothing, and prometheus.yml needs scrape_native_histograms: true.
      - --enable-feature=native-histograms
      - --web.external-url=http://127.0.0.1:${PROMETHEUS_PORT:-9090}
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  alertmanager:
    <<: *service
    image: prom/alertmanager:v0.34.1
    command:
      - --config.file=/etc/alertmanager/alertmanager.yml
      - --storage.path=/alertmanager
      - --web.external-url=http://127.0.0.1:${ALERTMANAGER_PORT:-9093}
      - --cluster.listen-address=
    ports: ["127.0.0.1:${ALERTMANAGER_PORT:-9093}:9093"]
    volumes:
      - ./alertmanager:/etc/alertmanager:ro
      - alertmanager:/alertmanager
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9093/-/ready"]

  grafana:
    <<: *service
    image: grafana/grafana:13.2.3
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:-admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/fleet.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GRAFANA_DB_PASSWORD: *grafana-password
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
    depends_on:
      prometheus: {condition: service_healthy}
      grants: {condition: service_completed_successfully}

volumes:
  tachline:
  kafka:
  postgres:
  prometheus:
  alertmanager:
  grafana:
