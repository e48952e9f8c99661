<?xml version="1.0" encoding="UTF-8"?>
<!-- Silence until LocalLogging has a file to write to. Left out of the jar for flink run. -->
<configuration>
  <root level="OFF"/>
</configuration>
