package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.FreePort;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.access.TestCertificate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs the chart into a real API server. It has no nodes, so no pod is ever started. */
@Tag("peers")
@SuppressWarnings("try") // Each server works in the background, for as long as its block lasts.
class KubernetesApiIT {
  private static final String WARNING = "would violate PodSecurity";

  /** The Prometheus Operator's kinds are not defined here. */
  private static final String NO_OPERATOR =
      "--set=monitoring.podMonitors=false,monitoring.rules=false";

  private final String etcdUrl = "http://127.0.0.1:" + FreePort.take();
  private final int port = FreePort.take();

  @TempDir Path folder;

  @Test
  void kubernetesTakesEveryObjectUnderTheRestrictedProfileAndThenAnUpgrade() throws Exception {
    try (PeerProcess etcd = etcd();
        PeerProcess kubernetes = apiServer()) {
      await()
          .atMost(TachlineProcess.PATIENCE)
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(
              () ->
                  assertThat(helm("upgrade --install tachline", "small"))
                      .doesNotContain("Warning"));

      assertThat(
              helm(
                  "upgrade tachline",
                  "production",
                  "vllm",
                  NO_OPERATOR,
                  "--set=streams.storage.size=5Gi,streams.storage.className="))
          .doesNotContain("Warning");
      assertThat(
              helm(
                  "install " + "a".repeat(53),
                  "vllm",
                  "--set=vllm.servers." + "b".repeat(20) + ".model=m",
                  "--set=streams.storage.className=ssd"))
          .doesNotContain("Warning");
      assertThat(helm("install as-root", "--set=podSecurityContext.runAsNonRoot=false"))
          .contains("Warning", WARNING);
    }
  }

  private String helm(String command, String... values) throws Exception {
    String[] args = Release.helm(command + " --kubeconfig=kubeconfig", values);
    try (PeerProcess helm = PeerProcess.start(folder, Peers.program("helm"), args)) {
      assertThat(helm.awaitExit()).as(helm.said()).isZero();
      return helm.said();
    }
  }

  private PeerProcess etcd() throws Exception {
    String peerUrl = "http://127.0.0.1:" + FreePort.take();
    return PeerProcess.start(
            folder,
            Peers.program("etcd"),
            "--listen-client-urls=" + etcdUrl,
            "--advertise-client-urls=" + etcdUrl,
            "--listen-peer-urls=" + peerUrl,
            "--initial-advertise-peer-urls=" + peerUrl,
            "--initial-cluster=default=" + peerUrl)
        .awaitOutput("ready to serve client requests");
  }

  /** Only this server has the certificate that Helm is told to trust. */
  private PeerProcess apiServer() throws Exception {
    TestCertificate tls = TestCertificate.make(folder, "RSA");
    String token = UUID.randomUUID().toString();
    Files.writeString(folder.resolve("tokens.csv"), token + ",test,1,system:masters\n");
    Files.writeString(
        folder.resolve("kubeconfig"),
        """
        apiVersion: v1
        kind: Config
        current-context: test
        contexts: [{name: test, context: {cluster: test, user: test}}]
        clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: "%s"}}]
        users: [{name: test, user: {token: "%s"}}]
        """
            .formatted(port, tls.certificate(), token));
    Files.writeString(
        folder.resolve("admission.yaml"),
        """
        apiVersion: apiserver.config.k8s.io/v1
        kind: AdmissionConfiguration
        plugins:
          - name: PodSecurity
            configuration:
              apiVersion: pod-security.admission.config.k8s.io/v1
              kind: PodSecurityConfiguration
              defaults: {warn: restricted}
        """);
    return PeerProcess.start(
            folder,
            Peers.program("kube-apiserver"),
            "--etcd-servers=" + etcdUrl,
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--secure-port=" + port,
            "--tls-cert-file=" + tls.certificate(),
            "--tls-private-key-file=" + tls.key(),
            "--token-auth-file=tokens.csv",
            "--admission-control-config-file=admission.yaml",
            "--service-cluster-ip-range=10.0.0.0/24",
            "--service-account-issuer=test",
            "--service-account-key-file=" + tls.certificate(),
            "--service-account-signing-key-file=" + tls.key())
        .awaitOutput("Serving securely");
  }
}
