package dev.tachline.topics.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Message;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class MailTest {
  /** A stopped reprocessing run leaves parcels in a topic, for whichever version goes on. */
  @Test
  void everyKindOfItemIsSpelledAsInTheFirstRelease() {
    List<String> parcels = new ArrayList<>();
    Mail mail = new Mail(1, (partition, bytes) -> parcels.add(HexFormat.of().formatHex(bytes)));
    Delivery delivery = new Delivery(0, 5, 7, new byte[] {0x41}, null);

    mail.keep(delivery);
    mail.reroute(delivery, 0);
    mail.reject(delivery, new byte[] {0x42});
    mail.earlier("C", 0);
    mail.broadcast(new Message.Tick(0, 7, true));
    mail.end(false);
    mail.end(true);
    mail.sendAll();

    assertThat(parcels)
        .containsExactly(
            String.join(
                "",
                "01",
                "0402000a0e024100",
                "0202000a0e024100060a0e08",
                "060a0e0a0242",
                "0c0243",
                "0200000e02",
                "0e",
                "10",
                "00"));
  }
}
