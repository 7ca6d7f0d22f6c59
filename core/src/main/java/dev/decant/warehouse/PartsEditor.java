package dev.decant.warehouse;

import dev.decant.destination.Change;
import dev.decant.destination.Layout;
import dev.decant.destination.Operation;
import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableEditor;
import dev.decant.destination.Widening;
import dev.decant.schema.Part;
import dev.decant.schema.Partitioning;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Works out the parts that a table has after a change, and writes those that are new. No stored file is altered. */
final class PartsEditor implements TableEditor {
    private final PartRewriter rewriter;
    private final Layout layout;
    private final TableFiles.Pair before;

    private Rows kept;
    private Rows added = Rows.NONE;
    private Rows rejects;
    private boolean isArranged = true;
    private boolean rearranges;
    private long overwritten;

    PartsEditor(PartRewriter rewriter, Layout layout, TableFiles.Pair before) {
        this.rewriter = rewriter;
        this.layout = layout;
        this.before = before;
        this.kept = filled(before.table());
        this.rejects = filled(before.rejects());
    }

    @Override
    public void truncate() {
        kept = new Rows(kept.schema(), List.of());
    }

    @Override
    public void truncateRejects() {
        rejects = Rows.NONE;
    }

    @Override
    public void deleteInputs(Operation.DeleteInputs deletion) throws IOException {
        kept = deletion.tagged() ? rewriter.withoutInputs(kept, deletion.tags()) : kept;
        rejects = rewriter.withoutInputs(rejects, deletion.tags());
    }

    @Override
    public void renameInputs(Operation.RenameInputs renaming) throws IOException {
        if (renaming.tagged()) {
            kept = rewriter.withInputsRenamed(kept, renaming.tags());
            rearranges |= !renaming.tags().isEmpty() && namesFolders(Change.INPUT_COLUMN);
        }
        rejects = rewriter.withInputsRenamed(rejects, renaming.tags());
    }

    @Override
    public void alterColumns(Operation.AlterColumns alteration) throws IOException {
        rearranges |= !kept.parts().isEmpty()
                && alteration.widened().stream().map(Widening::column).anyMatch(this::namesFolders);
        kept = rewriter.conform(kept, alteration.after());
    }

    @Override
    public void append(Operation.Append addition) throws IOException {
        added = rewriter.conform(addition.rows(), kept.schema());
        isArranged = addition.arranged();
    }

    @Override
    public void upsert(Operation.Upsert merge) throws IOException {
        added = rewriter.conform(merge.rows(), kept.schema());
        if (merge.latest() != null) {
            added = rewriter.withoutOlderThan(kept, merge.key(), merge.latest(), added);
        }
        added = rewriter.withValuesOf(kept, merge.key(), merge.lacking(), added);
        long stored = kept.count();
        kept = rewriter.withoutKeysOf(added, merge.key(), kept);
        overwritten = Math.min(stored - kept.count(), added.count());
        isArranged = layout.isPlain();
    }

    @Override
    public void deleteKeys(Rows keys) throws IOException {
        kept = rewriter.withoutKeysOf(keys, keys.schema().names(), kept);
    }

    @Override
    public void appendRejects(Rows more) {
        rejects = joined(rejects, more, more.schema());
    }

    @Override
    public void rearrange() {
        rearranges = true;
    }

    /** The table's rows after all the operations. */
    Rows table() throws IOException {
        Rows rows = rearranges
                ? rewriter.arrange(joined(kept, added, kept.schema()), layout)
                : joined(kept, isArranged ? added : rewriter.arrange(added, layout), kept.schema());
        Partitioning partitioning = layout.partitioning();
        if (partitioning != null
                && rows.parts().stream().map(Part::partition).distinct().count() > partitioning.limit()) {
            throw partitioning.tooMany();
        }
        return finished(rows, before.table(), layout);
    }

    TableVersion.Counts counts() {
        return new TableVersion.Counts(
                added.count() - overwritten, overwritten, before.table().rows() - kept.count() - overwritten);
    }

    Rows rejects() throws IOException {
        return finished(rejects, before.rejects(), Layout.PLAIN);
    }

    /** Whether the folders are named after a column's values, so that stored rows move when those change. */
    private boolean namesFolders(String column) {
        Partitioning partitioning = layout.partitioning();
        return partitioning != null
                && partitioning.unit() == Partitioning.Unit.VALUE
                && kept.schema()
                        .find(partitioning.column())
                        .filter(found -> found.name().equals(column))
                        .isPresent();
    }

    private Rows finished(Rows rows, StoredTable stored, Layout wanted) throws IOException {
        if (!rows.parts().isEmpty() || rows.schema().columns().isEmpty()) {
            return rewriter.join(rows, Compaction.groups(rows.parts()), wanted);
        }
        boolean emptyAlready = stored.rows() == 0 && stored.schema().equals(rows.schema());
        return emptyAlready ? new Rows(stored.schema(), stored.parts()) : rewriter.empty(rows.schema());
    }

    private static Rows filled(StoredTable table) {
        return new Rows(
                table.schema(),
                table.parts().stream().filter(part -> part.rows() > 0).toList());
    }

    private static Rows joined(Rows first, Rows second, Schema schema) {
        List<Part> parts = new ArrayList<>(first.parts());
        parts.addAll(second.parts());
        return new Rows(schema, parts);
    }
}
