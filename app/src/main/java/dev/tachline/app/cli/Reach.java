package dev.tachline.app.cli;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Finds out why an address does not answer, which a client that retries would keep to itself. */
public final class Reach {
  private Reach() {}

  /**
   * Connects, and sends nothing but a TLS greeting if asked.
   *
   * @return the cause, in words that leave the address out; empty if it answered
   */
  public static Optional<String> obstacle(String host, int port, boolean tls, Duration timeout) {
    int millis = (int) timeout.toMillis();
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(host, port), millis);
      if (tls) {
        socket.setSoTimeout(millis);
        greet(socket, host, port);
      }
      return Optional.empty();
    } catch (UnknownHostException e) {
      return Optional.of("its host name is not known");
    } catch (SocketTimeoutException e) {
      return Optional.of("it did not answer within " + timeout.toSeconds() + " s");
    } catch (SSLException e) {
      return Optional.of("it speaks no TLS, or its certificate is not trusted for that name");
    } catch (ConnectException e) {
      return Optional.of("the connection was refused");
    } catch (IOException e) {
      return Optional.of("the network cannot reach it");
    }
  }

  private static void greet(Socket plain, String host, int port) throws IOException {
    var factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
    try (var socket = (SSLSocket) factory.createSocket(plain, host, port, /* autoClose= */ true)) {
      SSLParameters parameters = socket.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      socket.setSSLParameters(parameters);
      socket.startHandshake();
    }
  }
}
