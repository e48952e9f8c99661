package dev.tachline.gateway.proxy;

import java.security.KeyStore;
import org.jspecify.annotations.Nullable;

/**
 * What a proxy does.
 *
 * @param trusted the authorities for the upstream's certificate; null for the JVM's own
 * @param port 0 for any free one
 */
public record ProxySettings(
    Upstream upstream,
    @Nullable KeyStore trusted,
    String host,
    int port,
    UsageMode usage,
    Naming naming) {}
