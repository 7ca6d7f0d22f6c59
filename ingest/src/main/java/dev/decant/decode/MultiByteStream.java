package dev.decant.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/** Decodes any encoding, by way of characters. */
final class MultiByteStream extends DecodingStream {
    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final TextPosition position;
    private final ByteBuffer bytes = ByteBuffer.allocate(BLOCK_SIZE).flip();
    private final CharBuffer characters = CharBuffer.allocate(BLOCK_SIZE).flip();
    private boolean isSourceDone;
    private boolean isFlushed;

    MultiByteStream(InputStream source, Charset encoding, TextPosition position) {
        super(source);
        this.decoder = encoding.newDecoder();
        this.position = position;
    }

    @Override
    int decode(byte[] target, int from, int to) throws IOException {
        ByteBuffer utf8 = ByteBuffer.wrap(target, from, to - from);
        while (true) {
            CoderResult result = encoder.encode(characters, utf8, isFlushed);
            if (utf8.position() > from) {
                position.advance(target, from, utf8.position());
                return utf8.position() - from;
            }
            if (result.isError()) {
                // The JDK's UTF-32 decoder lets half of a surrogate pair through.
                char half = characters.get();
                throw position.badBytes(new byte[] {(byte) (half >> 8), (byte) half}, 0, 2);
            }
            if (isFlushed) {
                return -1;
            }
            decodeMore();
        }
    }

    @Override
    int pending() {
        return characters.remaining();
    }

    private void decodeMore() throws IOException {
        int held = characters.compact().position();
        CoderResult result = decoder.decode(bytes, characters, isSourceDone);
        if (characters.position() == held) {
            if (result.isError()) {
                throw position.badBytes(bytes.array(), bytes.position(), bytes.position() + result.length());
            }
            if (isSourceDone) {
                decoder.flush(characters);
                isFlushed = true;
            } else {
                readMore();
            }
        }
        characters.flip();
    }

    private void readMore() throws IOException {
        bytes.compact();
        int count = source.read(bytes.array(), bytes.position(), bytes.remaining());
        isSourceDone = count < 0;
        bytes.position(bytes.position() + Math.max(count, 0)).flip();
    }
}
