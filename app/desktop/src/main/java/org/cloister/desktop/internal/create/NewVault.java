package org.cloister.desktop.internal.create;

import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.cloister.desktop.internal.shell.Form;
import org.cloister.desktop.internal.shell.Names;
import org.cloister.desktop.internal.shell.PasswordInput;
import org.cloister.desktop.internal.shell.PathInput;
import org.cloister.desktop.internal.shell.Shell;
import org.cloister.desktop.internal.shell.Texts;
import org.cloister.desktop.internal.shell.VaultHandle;
import org.cloister.vault.internal.usecase.ListedVault;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.VaultCipher;

/** Creating a vault, and adding one that exists. */
public final class NewVault {
    private static final Texts TEXTS = Texts.of(NewVault.class);

    private NewVault() {}

    /** Hands over the vault and its password, for the receiver to close. */
    public static void create(Shell shell, BiConsumer<ListedVault, Password> created) {
        record Created(ListedVault vault, Password password) {}
        TextField name = new TextField();
        PathInput parent = PathInput.amongSyncFolders(shell, TEXTS.get("create.place"));
        Form form = shell.form(TEXTS.get("create"))
                .field(TEXTS.get("create.name"), name)
                .add(parent.view());
        PasswordInput chosen = PasswordInput.chosen(shell, form, TEXTS.get("create.password"));
        form.submit(
                TEXTS.get("create.do"),
                () -> {
                    Path folder = parent.read().resolve(Names.read(name));
                    Password password = chosen.read();
                    return _ -> {
                        try (password) {
                            shell.workspace().vaults().create(folder, null, VaultCipher.SIV_GCM, password::copy);
                            return new Created(shell.workspace().vaultList().add(folder), password.copy());
                        }
                    };
                },
                result -> created.accept(result.vault(), result.password()));
    }

    public static void open(Shell shell, Consumer<ListedVault> added) {
        PathInput folder = new PathInput(shell, TEXTS.get("folder"));
        shell.form(TEXTS.get("open"))
                .text(TEXTS.get("open.about"))
                .add(folder.view())
                .submit(
                        TEXTS.get("open.do"),
                        () -> {
                            Path chosen = folder.read();
                            return _ -> shell.workspace().vaultList().add(chosen);
                        },
                        added);
    }

    public static void locate(Shell shell, VaultHandle vault, Consumer<ListedVault> found) {
        PathInput folder = new PathInput(shell, TEXTS.get("folder"));
        shell.form(TEXTS.get("locate", vault.name()))
                .add(folder.view())
                .submit(
                        TEXTS.get("locate.do"),
                        () -> {
                            Path chosen = folder.read();
                            return _ -> shell.workspace().vaultList().relocate(vault.folder(), chosen);
                        },
                        found);
    }
}
