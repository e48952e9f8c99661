apiVersion: 1

datasources:
  - name: Prometheus
    uid: tachline-prometheus
    type: prometheus
    access: proxy
    url: http://prometheus:9090
    isDefault: true
    jsonData:
      # Grafana takes rates over four times this at least, and the fleet's counters need a minute.
      timeInterval: 15s

  - name: Tachline's database
    uid: tachline-postgres
    type: grafana-postgresql-datasource
    access: proxy
    url: postgres:5432
    user: grafana
    jsonData:
      database: tachline
      sslmode: disable
      maxOpenConns: 4
    secureJsonData:
      # With braces, Grafana would expand a $ inside the password too.
      password: $GRAFANA_DB_PASSWORD
