package dev.decant.stage;

import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.schema.Column;
import dev.decant.schema.Schema;
import dev.decant.typing.PassSummary;
import dev.decant.typing.Typer;
import dev.decant.typing.TypingConfig;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Merges the statistics of all the shares of a run, and tells which of them must be staged again. */
public final class StatsMerger {
    private final Typer typer;
    private final List<PartialStage> shares;
    private final StageRequest request;
    private final @Nullable JqStage jq;
    private final Predicate<PassSummary> approval;
    private final @Nullable Schema schema;

    StatsMerger(TypingConfig typing, List<PartialStage> shares, StageRequest request, @Nullable JqStage jq) {
        this.typer = new Typer(typing);
        this.shares = shares;
        this.request = request;
        this.jq = jq;
        shares.forEach(share -> typer.absorb(share.summary(), share.firstInput(), share.isPiece()));
        this.approval = typer.approval();
        boolean isFinal = shares.stream().map(PartialStage::summary).allMatch(approval);
        this.schema = isFinal ? typer.finish(Reporter.SILENT).schema() : schemaSoFar(typer);
    }

    /** Null if the statistics so far makes no table, as when an option names a column that has not been seen. */
    static @Nullable Schema schemaSoFar(Typer typer) {
        try {
            return typer.finish(Reporter.SILENT).schema();
        } catch (DecantException tooEarlyToSay) {
            return null;
        }
    }

    /** Whether the parts of a share are those that one pass over all the inputs would have written. */
    public boolean accepts(PartialStage share) {
        Schema own = share.schema();
        return schema != null && own != null && shapeOf(own).equals(shapeOf(schema)) && approval.test(share.summary());
    }

    public PartialStage.Terms terms() {
        return new PartialStage.Terms(typer.summary(), schema);
    }

    /** Checks a run whose shares are all accepted, and reports what is in doubt. The parts are the caller's to add. */
    public Staged finish(Reporter reporter) {
        Schema settled = typer.finish(reporter).schema();
        PassCounts tally =
                PassCounts.sum(shares.stream().map(PartialStage::tally).toList());
        tally.review(settled, request, jq, reporter);
        return new Staged(settled, List.of(), List.of(), tally.inputs());
    }

    private static List<Column> shapeOf(Schema schema) {
        return schema.columns().stream()
                .map(column -> Column.of(column.name(), column.type()))
                .toList();
    }
}
