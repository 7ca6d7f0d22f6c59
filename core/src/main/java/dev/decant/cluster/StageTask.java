package dev.decant.cluster;

import dev.decant.decode.Decoder;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.flow.Divisible;
import dev.decant.flow.InputSet;
import dev.decant.flow.digest.Digest;
import dev.decant.flow.digest.HashedInput;
import dev.decant.report.Reporter;
import dev.decant.schema.Part;
import dev.decant.scratch.Scratch;
import dev.decant.source.Origins;
import dev.decant.stage.PartialStage;
import dev.decant.stage.Piece;
import dev.decant.unpack.Unpacker;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Stages a portion. Every attempt gives its parts names of their own, and only those in the result that the driver gets
 * are ever committed.
 *
 * @param stopSign the file by which a task that has failed spares those of its round that have not begun
 */
record StageTask(
        SharedFolder folder,
        StageSettings recipe,
        TaskInput portion,
        PartialStage.@Nullable Terms terms,
        String stopSign)
        implements Jobs.Task {
    private static final int BUFFER_BYTES = 1 << 18;

    /** A task that was done. */
    record Done(PartialStage share, LoadJob.Yield made) implements Serializable {}

    /** Why a task was not done. */
    enum Undone {
        SPARED,
        TORN
    }

    @Override
    public Serializable perform() throws IOException {
        if (folder.exists(stopSign)) {
            return Undone.SPARED;
        }
        try (Scratch scratch = Scratch.create()) {
            return stage(scratch.folder());
        } catch (Divisible.Torn torn) {
            return Undone.TORN;
        } catch (DecantException error) {
            if (error.failure() != Failure.SERVICE) {
                Jobs.put(folder, stopSign, "");
            }
            throw error;
        }
    }

    private Done stage(Path scratch) throws IOException {
        CollectedWarnings remarks = new CollectedWarnings();
        Map<String, Digest> digests = new LinkedHashMap<>();
        InputSet inputs = visitor -> {
            for (LoadJob.Source source : portion.sources()) {
                source.requireIn(folder);
                TaskInput.Range range = portion.range();
                if (range == null) {
                    visitWhole(source, scratch, remarks, visitor, digests);
                } else {
                    digests.put(source.name(), visitRange(source, range, visitor));
                }
            }
        };
        PartialStage.Written written = recipe.stager(folder, scratch, remarks)
                .stageShare(inputs, recipe.request(scratch), terms, portion.range() != null);
        return new Done(
                written.share(),
                new LoadJob.Yield(
                        publish(written.parts()),
                        publish(written.rejects()),
                        List.copyOf(digests.values()),
                        remarks.list()));
    }

    private void visitWhole(
            LoadJob.Source source,
            Path scratch,
            Reporter reporter,
            InputSet.Visitor visitor,
            Map<String, Digest> digests)
            throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (Origins origin =
                Origins.ofFile(source.name(), source.values(), folder.localFile(source.file(), scratch), scratch)) {
            new Unpacker(recipe.unpack(), reporter).inputs(origin.list()).forEach(input -> {
                String name = input.place().name();
                if (!source.passedOver().contains(name)) {
                    HashedInput hashed =
                            new HashedInput(input, source.ownValues().getOrDefault(name, source.values()), buffer);
                    visitor.visit(hashed);
                    digests.put(name, hashed.finish());
                }
            });
        }
    }

    private Digest visitRange(LoadJob.Source source, TaskInput.Range range, InputSet.Visitor visitor)
            throws IOException {
        try (FileRange lines = new FileRange(folder, source, range.from(), range.to())) {
            HashedInput hashed = new HashedInput(lines, lines.values(), new byte[BUFFER_BYTES]);
            final class Lines extends FileRange implements Piece {
                Lines() {
                    super(folder, source, 0, source.bytes());
                }

                @Override
                public InputStream text() throws IOException {
                    return Decoder.utf8(hashed, recipe.decode());
                }

                @Override
                public long firstLine() {
                    return range.firstLine();
                }

                @Override
                public boolean isLast() {
                    return range.to() == source.bytes();
                }
            }
            try (Lines piece = new Lines()) {
                visitor.visit(piece);
            }
            return hashed.finish();
        }
    }

    private List<LoadJob.SharedPart> publish(List<Part> parts) throws IOException {
        List<LoadJob.SharedPart> shared = new ArrayList<>();
        for (Part part : parts) {
            String name = UUID.randomUUID() + ".parquet";
            folder.publish(part.file(), name);
            shared.add(new LoadJob.SharedPart(name, part.rows(), part.partition()));
        }
        return shared;
    }
}
