package org.cloister.desktop.internal.teams;

import static org.cloister.desktop.internal.teams.Words.TEXTS;

import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Ui;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.GrantChange;
import org.cloister.team.internal.model.Holding;
import org.cloister.vault.internal.usecase.TeamView;
import org.jspecify.annotations.Nullable;

/** Giving someone attributes or a key policy, and taking them away. */
record Granting(Shell shell, TeamView team) {
    /** The address can be changed, since a person need not have joined yet. */
    void grant(@Nullable Address chosen) {
        TextField address = new TextField(chosen == null ? "" : chosen.text());
        TextField attributes = new TextField();
        TextField keyPolicy = new TextField();
        address.setPromptText(TEXTS.get("address.shape"));
        attributes.setPromptText(TEXTS.get("grant.attributes.shape"));
        keyPolicy.setPromptText(TEXTS.get("grant.policy.shape"));
        shell.form(TEXTS.get("grant.title"))
                .text(TEXTS.get("grant.about"))
                .field(TEXTS.get("grant.address"), address)
                .field(TEXTS.get("grant.attributes"), attributes)
                .field(TEXTS.get("grant.policy"), keyPolicy)
                .submit(
                        TEXTS.get("grant.do"),
                        () -> {
                            Address person = Address.parse(address.getText());
                            Terms terms = termsIn(attributes.getText(), keyPolicy.getText());
                            return Admitted.by(team, admission -> admission.grant(person, terms));
                        },
                        done -> shell.tell(done.told(describe(done.result(), done.awaitsIssue()))));
    }

    /** Everything starts out ticked. */
    void takeAway(Address person, Holding held) {
        List<String> each =
                held.attributes() == null ? List.of() : held.attributes().each();
        List<CheckBox> attributes = each.stream().map(Granting::ticked).toList();
        CheckBox keyPolicy = ticked(TEXTS.get("holding.policy", String.valueOf(held.keyPolicy())));
        Form form = shell.form(TEXTS.get("ungrant.title")).text(TEXTS.get("ungrant.about", person.text()));
        attributes.forEach(form::add);
        if (held.keyPolicy() != null) {
            form.add(keyPolicy);
        }
        form.add(Ui.callout(Ui.Tone.INFO, TEXTS.get("ungrant.kept")))
                .dangerous()
                .submit(
                        TEXTS.get("ungrant.do"),
                        () -> {
                            List<String> named = attributes.stream()
                                    .filter(CheckBox::isSelected)
                                    .map(CheckBox::getText)
                                    .toList();
                            boolean policyToo = held.keyPolicy() != null && keyPolicy.isSelected();
                            if (named.isEmpty() && !policyToo) {
                                throw CloisterException.invalidInput(TEXTS.get("ungrant.none"));
                            }
                            return _ -> team.administer().ungrant(person, named, policyToo);
                        },
                        done -> shell.tell(describe(done, false)));
    }

    void rotate() {
        shell.form(TEXTS.get("attributes.rotate.title"))
                .text(TEXTS.get("attributes.rotate.about"))
                .submit(
                        TEXTS.get("attributes.rotate.do"),
                        () -> _ -> team.administer().rotateAttributes(),
                        holders -> shell.tell(TEXTS.get("attributes.rotate.done", holders)));
    }

    private static Terms termsIn(String attributes, String keyPolicy) throws CloisterException {
        if (attributes.isBlank() == keyPolicy.isBlank()) {
            throw CloisterException.invalidInput(TEXTS.get("grant.either"));
        }
        return keyPolicy.isBlank() ? Attributes.parse(attributes) : Policy.parse(keyPolicy);
    }

    private static String describe(GrantChange change, boolean waits) {
        return TEXTS.get(
                waits ? "grant.approved" : "grant.done", change.address().text(), Words.holding(change.after()));
    }

    private static CheckBox ticked(String label) {
        CheckBox box = new CheckBox(label);
        box.setMnemonicParsing(false);
        box.setWrapText(true);
        box.setSelected(true);
        return box;
    }
}
