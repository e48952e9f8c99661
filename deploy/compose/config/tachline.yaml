# Add your SLOs and prices here. See docs/configuration.md.
alerts:
  alertmanagers: [http://alertmanager:9093]
