package dev.decant.unpack;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.flow.BlockStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns whatever a decompressor throws at bad bytes into an error that names the container. */
record CorruptInput(Place place, Signature container) {
    /** A step that reads the container. */
    @FunctionalInterface
    interface Step<T> {
        T run() throws IOException;
    }

    static DecantException encrypted(Place place) {
        return DecantException.badData(
                place, "it is encrypted", "unpack it with its password first, and give Decant the result");
    }

    static DecantException unsupported(Place place, String feature) {
        return DecantException.badData(
                place, feature + " cannot be read", "unpack it with another tool, and give Decant the result");
    }

    Archive.@Nullable Member nextOf(Archive archive) {
        return guard(() -> Optional.ofNullable(archive.next())).orElse(null);
    }

    <T> T guard(Step<T> step) {
        try {
            return step.run();
        } catch (IOException | RuntimeException e) {
            throw explain(e);
        }
    }

    InputStream guardStream(Step<InputStream> opener) {
        InputStream source = guard(opener);
        return new BlockStream() {
            @Override
            protected int readSome(byte[] target, int offset, int length) {
                try {
                    return source.read(target, offset, length);
                } catch (IOException | RuntimeException e) {
                    throw explain(e);
                }
            }

            @Override
            public int available() {
                return guard(source::available);
            }

            @Override
            public void close() throws IOException {
                source.close();
            }
        };
    }

    private DecantException explain(Exception failure) {
        Throwable root = failure;
        while (!(root instanceof DecantException) && root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof DecantException explained) {
            return explained;
        }
        if (String.valueOf(root.getMessage()).startsWith("Unsupported compression method")) {
            return unsupported(place, "its compression method");
        }
        String detail = root instanceof IOException && root.getMessage() != null ? " (" + root.getMessage() + ")" : "";
        return new DecantException(
                Failure.BAD_DATA,
                place,
                "the " + container + " data is "
                        + (root instanceof EOFException ? "cut off" : "damaged or cut off" + detail),
                "download or copy the file again"
                        + (container == Signature.ZIP || container == Signature.SEVEN_ZIP
                                ? "; if it is one volume of several, unpack them first"
                                : ""),
                failure);
    }
}
