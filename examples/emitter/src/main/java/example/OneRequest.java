package example;

import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import dev.tachline.emitter.Generation;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/**
 * Reports one request to the pipeline at the first argument. With brokers as the second, it goes
 * through Kafka, which needs {@code org.apache.kafka:kafka-clients} too.
 */
public final class OneRequest {
  public static void main(String[] args) throws InterruptedException {
    URI url = URI.create(args.length > 0 ? args[0] : "http://127.0.0.1:7420");
    Destination destination =
        args.length > 1
            ? Destination.kafka(args[1]).withRegistry(url.resolve("/registry"))
            : Destination.http(url);

    try (Emitter emitter = Emitter.to(destination).node("gpu-7").build()) {
      Generation generation = emitter.request("llama-70b").tenant("acme").inputTokens(900).start();
      for (String token : List.of("One", " token", " at", " a", " time.\n")) {
        Thread.sleep(20);
        System.out.print(token);
        generation.token();
      }
      generation.finish();
      if (!emitter.flush(Duration.ofMinutes(1))) {
        throw new IllegalStateException("The pipeline did not take the request. Is it running?");
      }
    }
  }
}
