package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.source.transfer.Listing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Something that a location turned out to name, with the way to fetch it. */
record ResolvedSource(
        String name, Origin.Kind kind, @Nullable Path localFile, Optional<Listing> listing, Fetcher fetcher) {
    ResolvedSource(String name, Origin.Kind kind, @Nullable Path localFile, Fetcher fetcher) {
        this(name, kind, localFile, Optional.empty(), fetcher);
    }

    /** Fetches once. Absence is a {@link DecantException} of the kind {@code MISSING}. */
    @FunctionalInterface
    interface Fetcher {
        /** May give a stream if {@code canStream}; otherwise gives a file. */
        Content fetch(boolean canStream) throws IOException;

        /** Gives a file, and may offer its content sooner than that. */
        default Content fetchOffering(Consumer<Content> early) throws IOException {
            return fetch(false);
        }
    }

    /** Stands for a location that names nothing, so that {@code missing} can rule on it in its turn. */
    static ResolvedSource absent(Origin.Kind kind, DecantException absence) {
        return new ResolvedSource(absence.place().input(), kind, null, new Absent(absence));
    }

    /** Fails at once, since the listing has shown that there is nothing to fetch. */
    record Absent(DecantException error) implements Fetcher {
        @Override
        public Content fetch(boolean canStream) {
            throw error;
        }
    }

    ResolvedSource named(String newName) {
        return new ResolvedSource(newName, kind, localFile, listing, fetcher);
    }

    boolean isRemote() {
        return localFile == null && (kind == Origin.Kind.DOWNLOAD || kind == Origin.Kind.PAGED);
    }
}
