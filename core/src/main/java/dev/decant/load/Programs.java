package dev.decant.load;

import static java.util.Objects.requireNonNull;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.TableOptions;
import dev.decant.query.Query;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A table's jq and SQL. They are read once, so that what is recorded is what ran, even if a file is being edited. */
record Programs(@Nullable String jq, @Nullable String sql, Place sqlPlace) {
    static Programs read(TableOptions options, Path base) throws IOException {
        Path sqlFile = options.sql.file;
        return new Programs(
                text(options.jq.program, options.jq.file, base),
                text(options.sql.query, sqlFile, base),
                Place.of(
                        sqlFile == null
                                ? "--sql"
                                : (sqlFile.startsWith(base) ? base.relativize(sqlFile) : sqlFile).toString()));
    }

    Query query(TableOptions options) {
        return Query.parse(requireNonNull(sql), sqlPlace, options.engine);
    }

    private static @Nullable String text(@Nullable String given, @Nullable Path file, Path base) throws IOException {
        if (file == null) {
            return given;
        }
        Place place = Place.of(file.toString());
        try {
            return Files.readString(base.resolve(file));
        } catch (NoSuchFileException e) {
            throw DecantException.usage(place, "there is no such file", "check the path");
        } catch (CharacterCodingException e) {
            throw DecantException.usage(place, "the program is not in UTF-8", "save it as UTF-8");
        }
    }
}
