# On the built-in fleet, one tenant sends six times as much from 00:05:00 on.
incidents:
  - {cause: traffic_up, at: 5m, tenant: acme, factor: 6}
