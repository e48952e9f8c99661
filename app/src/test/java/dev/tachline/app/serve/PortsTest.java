package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.app.FreePort;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class PortsTest {
  @Test
  void theBrokerPrefersItsDefaultPortButLeavesItToHttp() {
    int preferred = FreePort.take();

    assertThat(Ports.forBroker(null, preferred, 1)).isEqualTo(preferred);
    assertThat(Ports.forBroker(null, preferred, preferred)).isNotEqualTo(preferred);
  }

  @Test
  void aTakenDefaultIsAvoidedAndATakenChoiceIsAnError() throws IOException {
    try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      int taken = other.getLocalPort();

      assertThat(Ports.forBroker(null, taken, 1)).isNotEqualTo(taken);
      assertThatThrownBy(() -> Ports.forBroker(taken, 2, 1))
          .hasMessageContainingAll("Port " + taken + " is in use", "--kafka-port");
    }
  }
}
