package dev.decant.cluster;

import dev.decant.error.DecantException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;

/** Turns jobs, tasks and results into bytes. Both ends run the same build. */
final class JobSerializer {
    private static final ObjectInputFilter OWN_TYPES = ObjectInputFilter.Config.createFilter(
            "dev.decant.**;java.lang.*;java.util.*;java.util.regex.Pattern;java.net.URI;!*");

    private JobSerializer() {}

    static byte[] encode(Serializable message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Plain(bytes)) {
            out.writeObject(message);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("BanSerializableRead") // The filter admits only data.
    static <T> T decode(byte[] bytes, Class<T> type) throws IOException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            in.setObjectInputFilter(OWN_TYPES);
            return type.cast(in.readObject());
        } catch (ClassNotFoundException otherBuild) {
            throw new IOException("the job's jars are of another build of Decant", otherBuild);
        }
    }

    /** Sends an error without its causes, whose classes the other end may lack. */
    private static final class Plain extends ObjectOutputStream {
        Plain(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) {
            return object instanceof DecantException error
                    ? new DecantException(error.failure(), error.place(), error.reason(), error.remedy(), null)
                    : object;
        }
    }
}
