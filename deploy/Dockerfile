# From the repository's root:
#
#   ./mvnw package -DskipTests
#   docker build --file deploy/Dockerfile --tag tachline .

# RocksDB and DuckDB need glibc, so the base cannot be Alpine.
FROM eclipse-temurin:17-jre-noble AS base

FROM base AS unpacked
COPY deploy/docker/unpack app/target/tachline-*.tar.gz /package/
RUN ["sh", "/package/unpack", "/package", "/opt/tachline"]

FROM base
LABEL org.opencontainers.image.title="Tachline" \
      org.opencontainers.image.description="Latency, goodput and cost analytics for LLM inference fleets"

# Group 0 may write the data folder, for platforms that choose the user themselves.
RUN groupadd --gid 10001 tachline \
    && useradd --uid 10001 --gid 10001 --no-log-init --no-create-home \
        --home-dir /var/lib/tachline --shell /usr/sbin/nologin tachline \
    && install -d -o 10001 -g 0 -m 0770 /var/lib/tachline \
    && install -d -m 0755 /etc/tachline
COPY --from=unpacked /opt/tachline /opt/tachline
COPY --chmod=0755 deploy/docker/ready /usr/local/bin/tachline-ready
COPY --chmod=0644 deploy/docker/tachline.yaml /etc/tachline/tachline.yaml

# The other half is for RocksDB, DuckDB and network buffers, which are outside the heap.
ENV PATH=/opt/tachline/bin:$PATH \
    JAVA_OPTS=-XX:MaxRAMPercentage=50
USER 10001:10001
WORKDIR /var/lib/tachline
VOLUME /var/lib/tachline
EXPOSE 7420 7422
HEALTHCHECK --interval=10s --timeout=10s --start-period=2m CMD ["tachline-ready", "7420"]
ENTRYPOINT ["/opt/tachline/bin/tachline"]
CMD ["serve", "--host=0.0.0.0", "--data-dir=/var/lib/tachline", "--config=/etc/tachline/tachline.yaml"]
