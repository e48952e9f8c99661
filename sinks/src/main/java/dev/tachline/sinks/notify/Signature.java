package dev.tachline.sinks.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs a call as the Standard Webhooks specification says, so that its libraries can check it. */
final class Signature {
  private static final String KEY_PREFIX = "whsec_";
  private static final String ALGORITHM = "HmacSHA256";

  private Signature() {}

  static String of(String secret, String id, long epochSeconds, String body) {
    byte[] key =
        secret.startsWith(KEY_PREFIX)
            ? Base64.getDecoder().decode(secret.substring(KEY_PREFIX.length()))
            : secret.getBytes(UTF_8);
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
      return "v1,"
          + Base64.getEncoder()
              .encodeToString(mac.doFinal((id + "." + epochSeconds + "." + body).getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no " + ALGORITHM + ".", e);
    }
  }
}
