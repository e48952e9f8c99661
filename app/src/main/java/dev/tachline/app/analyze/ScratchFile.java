package dev.tachline.app.analyze;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.core.assembly.BoundedAssembler;
import dev.tachline.core.assembly.Scratch;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Summary;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file for the requests that the heap cannot hold, made when it is first needed. On
 * Unix it has no name once it is open, so even a killed process leaves nothing behind.
 */
public final class ScratchFile implements Scratch, Closeable {
  private final Path folder;
  private final long assemblerBytes;
  private @Nullable FileChannel file;
  private long sizeBytes;

  /** Two assemblers run at once for {@code --html}, and the summaries need room too. */
  public ScratchFile() {
    this(Path.of(System.getProperty("java.io.tmpdir")), Runtime.getRuntime().maxMemory() / 5);
  }

  ScratchFile(Path folder, long assemblerBytes) {
    this.folder = folder;
    this.assemblerBytes = assemblerBytes;
  }

  /** An assembler that overflows into this file. */
  public BoundedAssembler assembler(
      Policy policy, Consumer<RequestRecord> output, BiConsumer<Identity, Summary> lateStages) {
    return new BoundedAssembler(policy, output, lateStages, this, assemblerBytes);
  }

  @Override
  public long write(byte[] block) {
    long handle = sizeBytes;
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + block.length);
    bytes.putInt(block.length).put(block).flip();
    try {
      while (bytes.hasRemaining()) {
        sizeBytes += file().write(bytes, sizeBytes);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return handle;
  }

  @Override
  public byte[] read(long handle) {
    try {
      return read(handle + Integer.BYTES, read(handle, Integer.BYTES).getInt(0)).array();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private ByteBuffer read(long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (file().read(bytes, position + bytes.position()) < 0) {
        throw new EOFException("the file ends early");
      }
    }
    return bytes;
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      Path path = Files.createTempFile(folder, "tachline-", ".scratch");
      file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    }
    return file;
  }

  private CommandFailure failure(IOException cause) {
    return new CommandFailure(
        CommandFailure.FAILED,
        "The input is too large for the heap, and a temporary file in "
            + folder
            + " failed ("
            + cause
            + "). Name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER, or raise the heap with JAVA_OPTS=-Xmx8g.",
        cause);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
