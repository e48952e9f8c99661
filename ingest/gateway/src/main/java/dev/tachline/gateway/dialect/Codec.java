package dev.tachline.gateway.dialect;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Runs one of Netty's compressors or decompressors, which unlike the JDK's never wait for input.
 */
final class Codec implements AutoCloseable {
  private final EmbeddedChannel channel;
  private final boolean decodes;
  private final Consumer<byte[]> out;

  Codec(ChannelHandler handler, Consumer<byte[]> out) {
    this.channel = new EmbeddedChannel(handler);
    this.decodes = handler instanceof ChannelInboundHandler;
    this.out = out;
  }

  /** Throws an unchecked exception on damaged input. */
  void write(byte[] bytes, int from, int length) {
    ByteBuf input = Unpooled.copiedBuffer(bytes, from, length);
    try {
      if (decodes) {
        channel.writeInbound(input);
      } else {
        channel.writeOutbound(input);
      }
    } finally {
      drain();
    }
  }

  /** Frees native memory. A compressor first writes its trailer. */
  @Override
  public void close() {
    try {
      channel.finish();
    } catch (RuntimeException damaged) {
      // A write has already reported it.
    } finally {
      drain();
    }
  }

  private void drain() {
    Queue<Object> results = decodes ? channel.inboundMessages() : channel.outboundMessages();
    while (results.poll() instanceof ByteBuf result) {
      byte[] bytes = ByteBufUtil.getBytes(result);
      result.release();
      out.accept(bytes);
    }
  }
}
