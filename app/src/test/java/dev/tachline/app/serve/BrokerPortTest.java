package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.app.FreePort;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class BrokerPortTest {
  private final int preferred = FreePort.take();

  @Test
  void ofTwoServersThatStartTogetherOneGetsTheDefault() {
    try (BrokerPort first = BrokerPort.choose(null, preferred, 1);
        BrokerPort second = BrokerPort.choose(null, preferred, 1)) {
      assertThat(first.number()).isEqualTo(preferred);
      assertThat(second.number()).isNotEqualTo(preferred);
    }
  }

  @Test
  void theDefaultIsLeftToHttp() {
    try (BrokerPort port = BrokerPort.choose(null, preferred, preferred)) {
      assertThat(port.number()).isNotEqualTo(preferred);
    }
  }

  @Test
  void aTakenDefaultIsAvoidedAndATakenChoiceIsAnError() throws IOException {
    try (ServerSocket other = new ServerSocket(preferred, 1, InetAddress.getLoopbackAddress());
        BrokerPort port = BrokerPort.choose(null, preferred, 1)) {
      assertThat(port.number()).isNotEqualTo(other.getLocalPort());
      assertThatThrownBy(() -> BrokerPort.choose(preferred, 2, 1))
          .hasMessageContainingAll("Port " + preferred + " is in use", "--kafka-port");
    }
  }
}
