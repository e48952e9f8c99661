# The image's default. Mount a folder of your own at /etc/tachline to replace it.
auth:
  keys:
    - {role: admin, key: "${TACHLINE_KEY}"}
