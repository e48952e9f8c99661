package dev.tachline.bench.proxy;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.rig.Usage;
import dev.tachline.bench.rig.Wait;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The baseline: nginx with buffering and its access log off, and kept upstream connections. */
final class Nginx {
  private static final String SETTINGS =
      """
      daemon off;
      worker_processes auto;
      pid nginx.pid;
      error_log stderr;
      events { worker_connections 4096; }
      http {
        access_log off;
        client_body_buffer_size 64k;
        client_body_temp_path temporary;
        proxy_temp_path temporary;
        fastcgi_temp_path temporary;
        scgi_temp_path temporary;
        uwsgi_temp_path temporary;
        upstream model { server 127.0.0.1:UPSTREAM_PORT; keepalive 256; }
        server {
          listen 127.0.0.1:OWN_PORT;
          location / {
            proxy_pass http://model;
            proxy_http_version 1.1;
            proxy_set_header Connection "";
            proxy_buffering off;
          }
        }
      }
      """;

  private Nginx() {}

  static Path find() {
    String chosen = System.getenv().getOrDefault("TACHLINE_PEERS", "");
    Path peers =
        chosen.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache/tachline/peers")
            : Path.of(chosen);
    Stream<Path> onPath =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)).map(Path::of);
    return Stream.concat(Stream.of(peers.resolve("debian/usr/sbin")), onPath)
        .map(folder -> folder.resolve("nginx").toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new BenchFailure(
                    "nginx is neither in "
                        + peers
                        + " nor on PATH. Run .ci/install-peers, or install nginx."));
  }

  static Route start(Rig rig, Path program, int upstreamPort) throws IOException {
    Path folder = rig.folder("nginx");
    int port = rig.port();
    Files.writeString(
        folder.resolve("nginx.conf"),
        SETTINGS.replace("UPSTREAM_PORT", "" + upstreamPort).replace("OWN_PORT", "" + port));
    Child nginx =
        rig.start("nginx", List.of(program.toString(), "-p", folder + "/", "-c", "nginx.conf"));
    // It writes this file only once it holds the port.
    Wait.until(
        "nginx to listen",
        () -> {
          nginx.requireAlive();
          return Files.exists(folder.resolve("nginx.pid"));
        });
    return new Route(
        "nginx",
        port,
        () -> nginx.process().descendants().map(Usage::cpu).reduce(nginx.cpu(), Duration::plus));
  }
}
