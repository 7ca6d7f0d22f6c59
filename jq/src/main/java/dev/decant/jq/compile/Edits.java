package dev.decant.jq.compile;

import dev.decant.jq.eval.Count;
import dev.decant.jq.eval.Edit;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.List;

/** Recognises path expressions whose paths cannot overlap, and turns an update of them into an {@link Edit}. */
final class Edits {
    private final Emitter emitter;

    Edits(Emitter emitter) {
        this.emitter = emitter;
    }

    static boolean canEdit(Term paths) {
        return switch (paths.op) {
            case IDENTITY, EMPTY -> true;
            case INDEX, ITERATE -> canEdit(paths.part(0));
            case PIPE -> canEdit(paths.part(0)) && canEdit(paths.part(1));
            case IF -> canEdit(paths.part(1)) && canEdit(paths.part(2));
            case BIND -> paths.part(0).count != Count.ANY && canEdit(paths.part(1));
            case COMMA -> areApart(paths.parts);
            default -> false;
        };
    }

    /** The edit that follows the paths and then goes on with the rest. */
    Edit edit(Term paths, Edit rest) {
        return switch (paths.op) {
            case IDENTITY -> rest;
            case EMPTY -> Edit.nowhere();
            case INDEX -> index(paths, rest);
            case ITERATE -> edit(paths.part(0), Edit.atEach(paths.isOptional(), rest));
            case PIPE -> {
                Edit right = edit(paths.part(1), rest);
                yield edit(paths.part(0), right);
            }
            case IF -> Edit.choosing(emitter.emit(paths.part(0)), edit(paths.part(1), rest), edit(paths.part(2), rest));
            case BIND ->
                Edit.binding(emitter.emit(paths.part(0)), emitter.slot(paths.variable()), edit(paths.part(1), rest));
            default -> {
                List<Edit> edits = new ArrayList<>();
                for (Term part : paths.parts) {
                    edits.add(edit(part, rest));
                }
                yield Edit.inTurn(edits);
            }
        };
    }

    /** A key is computed before its target is looked up, and from the same input. */
    private Edit index(Term paths, Edit rest) {
        Term key = paths.part(1);
        if (paths.part(0).op == Op.IDENTITY || (key.isTrivial() && !key.usesInput)) {
            return edit(paths.part(0), Edit.atKey(emitter.emit(key), paths.isOptional(), rest));
        }
        Variable chosen = new Variable();
        return edit(
                Terms.bind(key, chosen, Terms.index(paths.part(0), Terms.variable(chosen), paths.isOptional())), rest);
    }

    /** Whether the fields that the branches start with lead to separate places. */
    private static boolean areApart(List<Term> branches) {
        List<List<Value>> prefixes = new ArrayList<>();
        for (Term branch : branches) {
            List<Value> prefix = new ArrayList<>();
            addFields(branch, prefix);
            for (List<Value> other : prefixes) {
                int shared = Math.min(prefix.size(), other.size());
                if (prefix.subList(0, shared).equals(other.subList(0, shared))) {
                    return false;
                }
            }
            if (!canEdit(branch)) {
                return false;
            }
            prefixes.add(prefix);
        }
        return true;
    }

    /** Adds the fields under which everything that the paths read lies; returns whether the paths are just those. */
    private static boolean addFields(Term paths, List<Value> fields) {
        if (paths.op == Op.PIPE) {
            return addFields(paths.part(0), fields) && addFields(paths.part(1), fields);
        } else if (paths.op == Op.ITERATE || (paths.op == Op.INDEX && !paths.part(1).usesInput)) {
            Term key = paths.parts.get(paths.parts.size() - 1);
            return addFields(paths.part(0), fields)
                    && paths.op == Op.INDEX
                    && key.op == Op.LITERAL
                    && key.literal() instanceof JsonString name
                    && fields.add(name);
        }
        return paths.op == Op.IDENTITY;
    }
}
