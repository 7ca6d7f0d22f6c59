package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.plugin.Plugins;
import dev.decant.scratch.Scratch;
import dev.decant.source.database.Database;
import dev.decant.source.database.DatabaseConnector;
import dev.decant.source.database.Relation;
import dev.decant.source.database.SqliteFile;
import dev.decant.source.transfer.Listing;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes targets of the tables that {@code members} or {@code query} chooses. */
public final class Databases {
    private static final Pattern SERVER = Pattern.compile("(?i)(postgres(ql)?|mysql|mariadb)://");
    private static final Pattern NO_DATABASE =
            Pattern.compile("(?is)-|(?!file:)\\w+://.*|.*\\.([ct]sv|jsonl?|ndjson|parquet|xlsx|txt|log|gz|zip)");
    private static final int SMALLEST_PAGE = 512;

    private final @Nullable String query;
    private final Extraction extraction;
    private final SourceContext context;
    private final Scratch scratch;

    Databases(@Nullable String query, Extraction extraction, SourceContext context, Scratch scratch) {
        this.query = query;
        this.extraction = extraction;
        this.context = context;
        this.scratch = scratch;
    }

    /** Whether a location is the address of a database server. */
    public static boolean isServer(String location) {
        return SERVER.matcher(location).lookingAt();
    }

    /** False only if the locations' look rules a database out. */
    public static boolean mayBeAmong(List<String> locations) {
        return locations.stream()
                .anyMatch(location ->
                        isServer(location) || !NO_DATABASE.matcher(location).matches());
    }

    List<ResolvedSource> onServer(String address) {
        String scheme = address.substring(0, address.indexOf(':')).toLowerCase(Locale.ROOT);
        for (DatabaseConnector connector : Plugins.of(DatabaseConnector.class)) {
            if (connector.schemes().contains(scheme)) {
                return tablesOf(connector.open(address, context.environment()), null);
            }
        }
        throw DecantException.usage("this installation cannot read from " + scheme + "://", "install Decant whole");
    }

    /** The tables of a SQLite file; any other target itself. */
    List<ResolvedSource> within(ResolvedSource target) {
        Path file = target.kind() == Origin.Kind.FILE ? target.localFile() : null;
        // A database is whole pages, which spares nearly every other file from being opened.
        long size = file == null ? 0 : file.toFile().length();
        if (file != null && size > 0 && size % SMALLEST_PAGE == 0 && SqliteFile.hasSignature(file)) {
            return tablesOf(new SqliteFile(target.name(), file), file);
        } else if (query != null && target.kind() != Origin.Kind.TABLE && (file == null || size > 0)) {
            throw DecantException.usage(
                    Place.of(target.name()),
                    "--query is for a database, and this is none",
                    "use --sql or --jq on its rows");
        }
        return List.of(target);
    }

    private List<ResolvedSource> tablesOf(Database database, @Nullable Path file) {
        if (query != null && !extraction.members().isEmpty()) {
            throw DecantException.usage("--query and --members do not go together", "remove one of them");
        }
        return (query != null ? List.of(Relation.ofQuery(query)) : chosenIn(database))
                .stream()
                        .map(relation -> new SourceTable(database, relation, extraction, scratch, context.reporter()))
                        .map(table -> new ResolvedSource(table.name(), Origin.Kind.TABLE, null, listingOf(file), table))
                        .toList();
    }

    /** It lets a watcher see a change, which may so far have reached only the write-ahead log. */
    private static Optional<Listing> listingOf(@Nullable Path file) {
        if (file == null) {
            return Optional.empty();
        }
        File log = new File(file + "-wal");
        long modified = Math.max(file.toFile().lastModified(), log.length() > 0 ? log.lastModified() : 0);
        return Optional.of(new Listing(file.toFile().length() + log.length(), Instant.ofEpochMilli(modified)));
    }

    private List<Relation> chosenIn(Database database) {
        Place place = Place.of(database.name());
        List<Relation> all = database.relations();
        String names = NotData.list(all.stream().map(Relation::name).toList());
        List<Glob> globs = extraction.members().stream().map(Glob::new).toList();
        for (Glob glob : globs) {
            if (all.stream().noneMatch(relation -> glob.matches(relation.name()))) {
                throw DecantException.usage(
                        place,
                        "no table that this user can see matches --members " + glob,
                        all.isEmpty() ? "check the database, and the user's privileges" : "choose among " + names);
            }
        }
        List<Relation> chosen = all.stream()
                .filter(relation -> globs.isEmpty()
                        ? relation.kind() == Relation.Kind.TABLE
                        : globs.stream().anyMatch(glob -> glob.matches(relation.name())))
                .toList();
        if (chosen.isEmpty()) {
            throw DecantException.usage(
                    place,
                    "it has no table that this user can see",
                    "check the user's privileges, or name a view with --members");
        } else if (chosen.size() > 1 && globs.isEmpty() && !extraction.takesAll()) {
            throw DecantException.usage(
                    place,
                    "it has several tables: " + names,
                    "choose one with --members, or load them all into a table named as in 'shop.*'");
        }
        return chosen;
    }
}
