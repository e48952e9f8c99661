package dev.tachline.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.schemas.registry.RegistryCalls.Reply;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** A client for Confluent's Schema Registry, and for servers that speak its REST API. */
public final class HttpSchemaRegistry implements SchemaRegistry {
  /** Spares the registry a call for each bad record, yet soon sees a schema registered later. */
  private static final long MISS_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final int CONFLICT_RETRIES = 3;
  private static final long CONFLICT_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int MAX_CACHED = 1000;
  private static final int MAX_REFERENCES = 100;

  private final RegistryCalls calls;
  private final List<String> unreadable;
  private final LongSupplier clockNanos;
  private final Map<String, SchemaText> found = new ConcurrentHashMap<>();
  private final Map<String, Long> missedAtNanos = new ConcurrentHashMap<>();

  HttpSchemaRegistry(String urls, Map<String, String> settings, LongSupplier clockNanos) {
    ClientSettings checked = new ClientSettings(settings);
    this.calls = new RegistryCalls(urls, checked, clockNanos);
    String ids = requireNonNullElse(checked.text(SettingRules.UNREADABLE), "");
    this.unreadable = List.of(ids.strip().toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1));
    this.clockNanos = clockNanos;
  }

  /**
   * Makes a client without calling the registry.
   *
   * @param url one URL, or several with commas between them
   * @throws IllegalArgumentException if a URL or a setting is wrong
   */
  public static HttpSchemaRegistry create(URI url, Map<String, String> settings) {
    return new HttpSchemaRegistry(url.toString(), settings, System::nanoTime);
  }

  @Override
  public int register(String subject, String schema) {
    Reply reply = findOrAdd(subject, schema);
    // Apicurio also answers 409 to the slower of two processes that make the same subject.
    for (int again = 0; reply.status() == 409 && again < CONFLICT_RETRIES; again++) {
      LockSupport.parkNanos(CONFLICT_WAIT_NANOS);
      reply = findOrAdd(subject, schema);
    }
    if (reply.status() == 403) {
      throw forbidden(reply, subject);
    }
    if (reply.status() == 409 || reply.status() == 422) {
      throw new SchemaRefusedException(
          reply.status() == 409, "Cannot register " + subject + ". " + reply.describe());
    }
    if (reply.status() != 200 || !reply.body().path("id").isInt()) {
      throw unexpected(reply);
    }
    return reply.body().path("id").intValue();
  }

  /** Looking first lets a client that may only read use a schema that is already there. */
  private Reply findOrAdd(String subject, String schema) {
    Reply reply = calls.post(subjectPath(subject), schema);
    return reply.status() == 404 ? calls.post(subjectPath(subject) + "/versions", schema) : reply;
  }

  /**
   * Whether the subject has the schema already. This changes nothing.
   *
   * @throws SchemaRefusedException if it does not, and says that it would not take it
   */
  public boolean isRegistered(String subject, String schema) {
    Reply reply = calls.post(subjectPath(subject), schema);
    if (reply.status() == 200 && reply.body().path("id").isInt()) {
      return true;
    }
    if (!isAbsent(reply)) {
      throw reply.status() == 403 ? forbidden(reply, subject) : unexpected(reply);
    }
    Reply trial = calls.post("/compatibility" + subjectPath(subject) + "/versions/latest", schema);
    if (trial.status() == 200 && !trial.body().path("is_compatible").asBoolean(true)) {
      throw new SchemaRefusedException(
          true,
          "The subject " + subject + " holds a schema that Tachline's is not compatible with.");
    }
    return false;
  }

  private static RegistryUnavailableException forbidden(Reply reply, String subject) {
    return new RegistryUnavailableException(
        reply.describe()
            + " These credentials may not read or register the subject "
            + subject
            + ". Grant that, or have someone who may register the schema.");
  }

  @Override
  public Optional<SchemaText> findById(int id) {
    return id < 0 ? Optional.empty() : find("/schemas/ids/", String.valueOf(id));
  }

  @Override
  public Optional<SchemaText> findByGuid(UUID guid) {
    return find("/schemas/guids/", guid.toString());
  }

  private Optional<SchemaText> find(String route, String id) {
    if (unreadable.contains(id)) {
      return Optional.empty();
    }
    String path = route + id;
    SchemaText known = found.get(path);
    if (known != null) {
      return Optional.of(known);
    }
    Long missedAt = missedAtNanos.get(path);
    if (missedAt != null && clockNanos.getAsLong() - missedAt < MISS_NANOS) {
      return Optional.empty();
    }
    Reply reply = calls.get(path);
    if (isAbsent(reply)) {
      remember(missedAtNanos, path, clockNanos.getAsLong());
      return Optional.empty();
    }
    String text = schemaOf(id, reply);
    List<String> references = new ArrayList<>();
    resolve(id, reply.body(), new HashSet<>(), references);
    SchemaText schema =
        new SchemaText(reply.body().path("schemaType").asText(SchemaText.AVRO), text, references);
    remember(found, path, schema);
    return Optional.of(schema);
  }

  /** A bare 404 may come from a proxy with no registry behind it, which must reject no record. */
  private boolean isAbsent(Reply reply) {
    if (reply.status() != 404) {
      return false;
    }
    if (reply.body().path("error_code").asInt() / 100 == 404) {
      return true;
    }
    Reply probe = calls.get("/subjects");
    return probe.status() == 200 && probe.body().isArray();
  }

  /** A reference that is gone is left out, and the schema then fails to parse. */
  private void resolve(String id, JsonNode schema, Set<String> seen, List<String> texts) {
    for (JsonNode reference : schema.path("references")) {
      String path =
          subjectPath(reference.path("subject").asText())
              + "/versions/"
              + reference.path("version").asInt()
              + "?deleted=true";
      if (seen.size() < MAX_REFERENCES && seen.add(path)) {
        Reply reply = calls.get(path);
        if (!isAbsent(reply)) {
          resolve(id, reply.body(), seen, texts);
          texts.add(schemaOf(id, reply));
        }
      }
    }
  }

  private static String schemaOf(String id, Reply reply) {
    if (reply.status() == 403) {
      // Never a rejection by itself: a grant that is briefly missing would cost good events.
      throw new RegistryUnavailableException(
          reply.describe()
              + " These credentials may not read schema "
              + id
              + ", or one that it refers to. Some registries also say so of an id that does not"
              + " exist. Grant read access to its subject, or list it in the registry setting "
              + SettingRules.UNREADABLE
              + " to turn its events into dead letters.");
    }
    if (reply.status() != 200 || !reply.body().path("schema").isTextual()) {
      throw unexpected(reply);
    }
    return reply.body().path("schema").asText();
  }

  private static RegistryUnavailableException unexpected(Reply reply) {
    return new RegistryUnavailableException(
        reply.describe() + " Check that the URL is a schema registry's.");
  }

  private static String subjectPath(String subject) {
    return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
  }

  private static <T> void remember(Map<String, T> cache, String path, T value) {
    if (cache.size() >= MAX_CACHED) {
      cache.clear();
    }
    cache.put(path, value);
  }
}
