apiVersion: 1

providers:
  - name: tachline
    folder: Tachline
    type: file
    options:
      path: /etc/grafana/dashboards
