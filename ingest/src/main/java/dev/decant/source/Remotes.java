package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.SourceOptions;
import dev.decant.plugin.Plugins;
import dev.decant.source.SourceContext.Use;
import dev.decant.source.transfer.Download;
import dev.decant.source.transfer.RawCache;
import dev.decant.source.transfer.RemoteFile;
import dev.decant.source.transfer.Retries;
import dev.decant.template.Rendered;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Makes targets of files on servers, and finds the connectors that know those servers. */
final class Remotes {
    private final SourceOptions options;
    private final SourceContext context;
    private final Origins origins;
    private final Map<String, Connector.Session> sessions = new HashMap<>();

    Remotes(SourceOptions options, SourceContext context, Origins origins) {
        if (options.retries < 0 || !(options.timeout > 0)) {
            throw DecantException.usage(
                    "--retries cannot be negative, and --timeout must be above zero", "correct or remove the option");
        }
        this.options = options;
        this.context = context;
        this.origins = origins;
    }

    List<ResolvedSource> find(String scheme, Rendered location) throws IOException {
        Connector.Session session = sessions.computeIfAbsent(scheme, unused -> connect(scheme, location));
        RemoteLocation parts = new RemoteLocation(location, context.variables().secrets());
        return new Retries(location.name(), options.retries, context.reporter())
                .call(() -> session.find(parts)).stream().map(this::target).toList();
    }

    ResolvedSource target(RemoteFile file) {
        Retries retries = new Retries(file.name(), options.retries, context.reporter(), origins.downloads()::slowDown);
        return new ResolvedSource(
                file.name(), Origin.Kind.DOWNLOAD, null, file.listing(), new ResolvedSource.Fetcher() {
                    @Override
                    public Content fetch(boolean canStream) throws IOException {
                        if (context.use() == Use.LOAD) {
                            return fetchOffering(unwanted -> {});
                        }
                        Download download = Download.of(file, retries);
                        return canStream
                                ? Content.ofStream(download, download.size())
                                : Content.copyOf(download, origins.scratch());
                    }

                    @Override
                    public Content fetchOffering(Consumer<Content> early) throws IOException {
                        return context.use() != Use.LOAD
                                ? fetch(false)
                                : Content.ofKept(RawCache.fetch(
                                        context.project(),
                                        file,
                                        retries,
                                        context.reporter(),
                                        arrival -> early.accept(Content.ofArrival(arrival))));
                    }
                });
    }

    private Connector.Session connect(String scheme, Rendered location) {
        Set<String> known = new TreeSet<>(List.of("file", "http", "https"));
        for (Connector connector : Plugins.of(Connector.class)) {
            if (connector.scheme().equals(scheme)) {
                Connector.Session session = connector.open(options, context);
                origins.closeAtEnd(session);
                return session;
            }
            known.add(connector.scheme());
        }
        throw DecantException.usage(
                Place.of(location.name()),
                "Decant cannot read from " + scheme + "://",
                "use a path, or a URL of one of these schemes: " + String.join(", ", known));
    }
}
