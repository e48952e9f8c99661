<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>WARN</level>
    </filter>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>Warning: %replace(%msg){'\p{Cntrl}',' '}%n%nopex</pattern>
    </encoder>
  </appender>

  <appender name="file" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${LOG_FILE}</file>
    <rollingPolicy class="dev.tachline.flink.run.LogBackup"/>
    <triggeringPolicy class="ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy">
      <maxFileSize>16MB</maxFileSize>
      <checkIncrement>1 second</checkIncrement>
    </triggeringPolicy>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSX,UTC} %-5level [%thread] %logger{30} %replace(%msg){'\p{Cntrl}',' '}%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.tachline" level="INFO">
    <appender-ref ref="console"/>
  </logger>
  <!-- Flink warns at every checkpoint that it has registered one of its own metrics twice. -->
  <logger name="org.apache.flink.metrics.MetricGroup" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="file"/>
  </root>
</configuration>
