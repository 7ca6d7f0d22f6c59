package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.options.SourceOptions;
import dev.decant.report.Reporter;
import dev.decant.scratch.Scratch;
import dev.decant.source.SourceContext.Use;
import dev.decant.source.transfer.RawCache;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The origins of one table or command, in order. For one thread. Closing ends the downloads and deletes the copies. */
public final class Origins implements Iterable<Origin>, Closeable {
    private final Use use;
    private final Scratch scratch;
    private final MissingInputs absences;
    private final Reporter reporter;
    private final Path project;
    private final List<Origin> origins = new ArrayList<>();
    private final List<Optional<Content>> fetched = new ArrayList<>();
    private final List<Closeable> connections = new ArrayList<>();
    private @Nullable Downloads downloads;
    private int nextToStart;
    private boolean isAlwaysNew;
    private Set<String> mayBeKept = Set.of();
    private @Nullable Map<String, RawCache.Copy> kept;

    Origins(SourceContext context, MissingInputs absences) {
        this.use = context.use();
        this.scratch = Scratch.in(context.scratch());
        this.absences = absences;
        this.reporter = context.reporter();
        this.project = context.project();
    }

    private Origins(Path project, Path scratchParent) {
        this.reporter = Reporter.SILENT;
        this.project = project;
        this.use = Use.LOAD;
        this.scratch = Scratch.in(scratchParent);
        this.absences = new MissingInputs(SourceOptions.Missing.FAIL, Reporter.SILENT);
    }

    /** One origin that another process has fetched. */
    public static Origins ofFile(String name, Map<String, String> values, Path file, Path scratchParent)
            throws IOException {
        Origins one = new Origins(scratchParent, scratchParent);
        Content content = Content.ofFile(file, Files.size(file), null);
        one.addFetched(new ResolvedSource(name, Origin.Kind.FILE, file, canStream -> content), values);
        return one;
    }

    /** Those of some downloads, given by name with their template values, that the project has kept. No server is asked. */
    public static Origins ofKept(Map<String, Map<String, String>> downloads, Path project, Path scratchParent)
            throws IOException {
        Origins origins = new Origins(project, scratchParent);
        for (Map.Entry<String, Map<String, String>> download : downloads.entrySet()) {
            Content content = origins.keptCopyOf(download.getKey());
            if (content != null) {
                origins.addFetched(
                        new ResolvedSource(download.getKey(), Origin.Kind.DOWNLOAD, null, canStream -> content),
                        download.getValue());
            }
        }
        return origins;
    }

    /** From now on, a download of one of these names that cannot be had is taken as the project has kept it. */
    public void fallBackOnKept(Set<String> names) {
        mayBeKept = names;
    }

    public List<Origin> list() {
        return Collections.unmodifiableList(origins);
    }

    @Override
    public Iterator<Origin> iterator() {
        return list().iterator();
    }

    @Override
    public void close() throws IOException {
        try {
            if (downloads != null) {
                downloads.stop();
            }
            releaseLatest();
            for (Closeable connection : connections) {
                connection.close();
            }
        } finally {
            scratch.close();
        }
    }

    void add(ResolvedSource target, Map<String, String> values, MissingInputs.Series series) {
        origins.add(new Origin(this, origins.size(), target, values));
        absences.expect(series);
    }

    void markAlwaysNew() {
        isAlwaysNew = true;
    }

    boolean isAlwaysNew() {
        return isAlwaysNew;
    }

    void closeAtEnd(Closeable connection) {
        connections.add(connection);
    }

    Downloads downloads() {
        if (downloads == null) {
            downloads = new Downloads();
        }
        return downloads;
    }

    Scratch scratch() {
        return scratch;
    }

    Optional<Content> fetch(int index) throws IOException {
        while (fetched.size() <= index) {
            if (use == Use.STREAM) {
                releaseLatest();
            }
            fetched.add(fetchInTurn(fetched.size()));
        }
        return fetched.get(index);
    }

    private Optional<Content> fetchInTurn(int index) throws IOException {
        startDownloads(index);
        Content content;
        try {
            content = downloads != null && downloads.has(index)
                    ? downloads.await(index)
                    : origins.get(index).target().fetcher().fetch(use == Use.STREAM);
        } catch (DecantException e) {
            String name = origins.get(index).name();
            content = mayBeKept.contains(name) ? keptCopyOf(name) : null;
            if (content != null) {
                reporter.warn(Place.of(name), "read from its kept download, since " + e.reason(), "");
            } else if (e.failure() == Failure.MISSING) {
                absences.absent(index, e);
                return Optional.empty();
            } else {
                throw e;
            }
        }
        absences.present(index);
        return Optional.of(content);
    }

    private void addFetched(ResolvedSource target, Map<String, String> values) throws IOException {
        origins.add(new Origin(this, origins.size(), target, values));
        fetched.add(Optional.of(target.fetcher().fetch(false)));
    }

    private @Nullable Content keptCopyOf(String name) throws IOException {
        kept = kept == null ? RawCache.wholeCopies(project) : kept;
        RawCache.Copy copy = kept.get(name);
        return copy == null ? null : Content.ofKept(copy);
    }

    /** A streaming command reads the first download as it arrives, and keeps only a few more on disk. */
    private void startDownloads(int current) {
        int first = use == Use.STREAM ? current + 1 : current;
        for (nextToStart = Math.max(nextToStart, first); nextToStart < origins.size(); nextToStart++) {
            ResolvedSource target = origins.get(nextToStart).target();
            if (target.isRemote()) {
                if (use == Use.STREAM && nextToStart >= current + downloads().atOnce()) {
                    return;
                }
                downloads().start(nextToStart, target);
            }
        }
    }

    private void releaseLatest() throws IOException {
        Content latest =
                fetched.isEmpty() ? null : fetched.get(fetched.size() - 1).orElse(null);
        if (latest != null) {
            latest.release();
        }
    }
}
