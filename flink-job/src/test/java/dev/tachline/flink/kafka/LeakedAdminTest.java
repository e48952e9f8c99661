package dev.tachline.flink.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class LeakedAdminTest {
  @Test
  void theConnectorKeepsItsAdminClientWhereItIsLookedFor() throws Exception {
    assertThat(LeakedAdmin.field().getType()).isAssignableTo(Admin.class);
  }
}
