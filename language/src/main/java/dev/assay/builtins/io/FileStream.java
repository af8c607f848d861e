package dev.assay.builtins.io;

import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.format.Lookahead;
import java.io.IOException;

/**
 * A {@code FILE}: a device with buffers and sticky end and error flags. Failures set {@code errno}.
 */
public final class FileStream implements Lookahead {
  // The modes of setvbuf.
  static final int FULLY_BUFFERED = 0;
  static final int LINE_BUFFERED = 1;
  static final int UNBUFFERED = 2;

  private static final int BUFFER_SIZE = 8192;

  private final Guest guest;
  private Device device;
  private final int descriptor;
  private final StringBuilder unwritten = new StringBuilder();
  private String unread = "";
  private int cursor;
  private int buffering = FULLY_BUFFERED;
  private boolean ended;
  private boolean failed;

  FileStream(Guest guest, Device device, int descriptor) {
    this.guest = guest;
    this.device = device;
    this.descriptor = descriptor;
  }

  int descriptor() {
    return descriptor;
  }

  void redirect(Device replacement) {
    device = replacement;
  }

  void setBuffering(int mode) {
    buffering = mode;
  }

  boolean hasEnded() {
    return ended;
  }

  boolean hasFailed() {
    return failed;
  }

  void clearFlags() {
    ended = false;
    failed = false;
  }

  @Override
  public int at(int index) {
    while (cursor + index >= unread.length()) {
      if (!refill(Math.max(BUFFER_SIZE, index))) {
        return END;
      }
    }
    return unread.charAt(cursor + index);
  }

  /** Takes bytes that have been looked at. */
  public void skip(int count) {
    cursor += count;
  }

  /** How many bytes can be taken without waiting. A file makes nobody wait. */
  public int available() {
    if (device instanceof OpenFile) {
      at(0);
    }
    return unread.length() - cursor;
  }

  public int next() {
    int next = at(0);
    skip(next == END ? 0 : 1);
    return next;
  }

  /** At most {@code limit} bytes, and no more once {@code last} is among them. */
  String readThrough(int last, long limit) {
    int count = 0;
    while (count < limit && at(count) != END) {
      if (at(count++) == last) {
        break;
      }
    }
    skip(count);
    return unread.substring(cursor - count, cursor);
  }

  public void pushBack(char c) {
    if (cursor > 0 && unread.charAt(cursor - 1) == c) {
      cursor--;
    } else {
      unread = c + unread.substring(cursor);
      cursor = 0;
    }
    ended = false;
  }

  public boolean write(String text) {
    if (cursor < unread.length() && device.wantsBuffering()) {
      seek(0, OpenFile.SEEK_CUR);
    }
    unwritten.append(text);
    boolean waits =
        device.wantsBuffering()
            && unwritten.length() < BUFFER_SIZE
            && (buffering == FULLY_BUFFERED
                || (buffering == LINE_BUFFERED && !text.contains("\n")));
    return waits || drain();
  }

  public boolean flush() {
    try {
      boolean drained = drain();
      device.flush();
      return drained;
    } catch (IOException e) {
      return fail(new SystemError(e));
    }
  }

  /** The new position, or -1. */
  public long seek(long offset, int whence) {
    long position =
        move(whence == OpenFile.SEEK_CUR ? offset - (unread.length() - cursor) : offset, whence);
    if (position >= 0) {
      cursor = unread.length();
      ended = false;
    }
    return position;
  }

  long position() {
    long position = move(0, OpenFile.SEEK_CUR);
    return position < 0 ? position : position - (unread.length() - cursor);
  }

  private long move(long offset, int whence) {
    try {
      return drain() ? device.seek(offset, whence) : -1;
    } catch (IOException _) {
      return guest.fail(Errno.EIO);
    } catch (SystemError e) {
      return guest.fail(e.errno());
    }
  }

  private boolean drain() {
    if (unwritten.isEmpty()) {
      return true;
    }
    try {
      device.write(Guest.encode(unwritten.toString()));
      return true;
    } catch (IOException e) {
      return fail(new SystemError(e));
    } catch (SystemError e) {
      return fail(e);
    } finally {
      unwritten.setLength(0);
    }
  }

  private boolean refill(int count) {
    if (ended || !drain()) {
      return false;
    }
    try {
      String more = Guest.text(device.read(count));
      unread = unread.substring(cursor).concat(more);
      cursor = 0;
      ended = more.isEmpty();
      return !ended;
    } catch (IOException e) {
      return fail(new SystemError(e));
    } catch (SystemError e) {
      return fail(e);
    }
  }

  private boolean fail(SystemError error) {
    failed = true;
    guest.setErrno(error.errno());
    return false;
  }
}
