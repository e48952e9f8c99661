package dev.tachline.app.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ServerClient;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Reply;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoreException;
import dev.tachline.sinks.billing.BillingJson;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.PipelineWatch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Billing's routes as a command calls them: on a server, or straight on a store. */
interface Desk extends AutoCloseable {

  /** Writes the answer. A parameter whose value is null is left out. */
  void call(String method, String path, Map<String, @Nullable Object> query, OutputStream answer)
      throws IOException;

  default <T> T ask(String method, String path, Map<String, @Nullable Object> query, Class<T> type)
      throws IOException {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    call(method, path, query, answer);
    try {
      return BillingJson.read(new ByteArrayInputStream(answer.toByteArray()), type);
    } catch (JsonProcessingException e) {
      throw new CommandFailure(
          CommandFailure.FAILED, "The answer is not what Tachline gives. Check --url.", e);
    }
  }

  @Override
  void close();

  /** A running server. */
  record Remote(ServerClient server) implements Desk {
    @Override
    public void call(
        String method, String path, Map<String, @Nullable Object> query, OutputStream answer)
        throws IOException {
      String target = ServerClient.target(path, query);
      if (method.equals("POST")) {
        answer.write(server.post(target, Reply.object()).toString().getBytes(UTF_8));
        return;
      }
      try (InputStream body = server.open(target)) {
        body.transferTo(answer);
      } catch (IOException e) {
        throw new CommandFailure(
            CommandFailure.FAILED, "The server's answer broke off. Try again.", e);
      }
    }

    @Override
    public void close() {}
  }

  /** A store, with the same routes run in this process. */
  record Local(Store store, Books books) implements Desk {
    @Override
    public void call(
        String method, String path, Map<String, @Nullable Object> query, OutputStream answer)
        throws IOException {
      List<Map.Entry<String, String>> given = new ArrayList<>();
      query.forEach((name, value) -> given.add(Map.entry(name, Objects.toString(value, ""))));
      Endpoint route =
          Billing.routes(books, new PipelineWatch(store, () -> 0)).stream()
              .filter(each -> each.method().equals(method) && each.path().equals(path))
              .findAny()
              .orElseThrow();
      try {
        route.answer(given).body().writeTo(answer);
      } catch (IllegalArgumentException e) {
        throw new CommandFailure(CommandFailure.BAD_USAGE, String.valueOf(e.getMessage()), e);
      } catch (Refusal | StoreException e) {
        throw new CommandFailure(CommandFailure.FAILED, String.valueOf(e.getMessage()), e);
      }
    }

    @Override
    public void close() {
      store.close();
    }
  }
}
