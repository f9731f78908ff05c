"""The settings of the papers' kinds, with their tuned defaults."""

from typing import Literal

from pydantic import Field

from verification.methods.kind import Settings


class NetworkSettings(Settings):
    epochs: int = Field(20, ge=1, le=1000, title="Epochs", description="The most passes over the training text.")
    patience: int = Field(
        20, ge=1, le=1000, title="Patience", description="Stop after this many epochs without a better validation."
    )
    stop_by: Literal["loss", "accuracy"] = Field(
        "accuracy", title="Stop by", description="The validation figure that chooses the best epoch."
    )
    batch_size: int = Field(32, ge=2, le=1024, title="Batch size", description="Examples in each step.")
    learning_rate: float = Field(0.003, ge=1e-6, le=1, title="Learning rate", description="The largest step size.")
    schedule: Literal["annealed", "constant"] = Field(
        "annealed", title="Schedule", description="Whether the steps shrink to nothing by the last epoch."
    )
    optimiser: Literal["adam", "sgd", "rmsprop"] = Field(
        "adam", title="Optimiser", description="How the weights follow the gradient."
    )
    weight_decay: float = Field(0, ge=0, le=10, title="Weight decay", description="Pulls every weight towards zero.")
    dropout: float = Field(0.3, ge=0, le=0.9, title="Dropout", description="Share of units silenced in training.")
    smoothing: float = Field(
        0.1, ge=0, le=0.5, title="Label smoothing", description="Share of each label given to the other authors."
    )
    sampling: Literal["balanced", "fixed"] = Field(
        "balanced", title="Sampling", description="Fresh windows, equally many for each author, or fixed ones."
    )
    epoch_size: int = Field(
        100_000, ge=100, le=10_000_000, title="Epoch size", description="The most fresh windows in an epoch."
    )
    crop: float = Field(0, ge=0, le=0.9, title="Crop", description="The most of a fresh window that is cut away.")
    refit: Literal["never", "if-needed", "always"] = Field(
        "if-needed",
        title="Refit",
        description="Train again with the validation texts. Needed where they are over a quarter of all.",
    )
    scoring: Literal["whitened", "plain"] = Field(
        "whitened", title="Scoring", description="Plain verifies by the paper's distance alone."
    )


class TokenSettings(NetworkSettings):
    reads: Literal["words-and-characters", "words", "bag-of-words"] = Field(
        "words-and-characters", title="Reads", description="What the network is shown of a text."
    )
    cleaning: Literal["none", "urdu", "tweets"] = Field(
        "none", title="Cleaning", description="Both drop case and punctuation. Urdu unifies letters; tweets lose links."
    )
    vectors: Literal["word2vec", "subword", "glove", "random"] = Field(
        "random", title="Word vectors", description="Where they start from, unless you give a file."
    )
    word_dimensions: int = Field(100, ge=8, le=512, title="Word dimensions", description="Size of a word's vector.")
    word_dropout: float = Field(0.5, ge=0, le=0.9, title="Word dropout", description="Share of words hidden.")
    subwords: int = Field(
        30_000,
        ge=0,
        le=30_000,
        title="Subwords",
        description="Parts and pairs of words that add straight to the style.",
    )
    window: int = Field(192, ge=8, le=1000, title="Window", description="Tokens in one example.")


class ConvolutionSettings(Settings):
    filters: int = Field(64, ge=1, le=1024, title="Filters", description="Patterns that a convolution looks for.")
    kernel_size: int = Field(3, ge=1, le=9, title="Kernel size", description="How far one filter reaches.")
    single_filters: int = Field(
        192,
        ge=0,
        le=1024,
        title="Single filters",
        description="More, for one token alone. They carry over to strangers.",
    )


class WordCnnSettings(ConvolutionSettings, TokenSettings):
    epochs: int = NetworkSettings.but("epochs", 10)
    stop_by: Literal["loss", "accuracy"] = NetworkSettings.but("stop_by", "loss")
    convolution_layers: int = Field(1, ge=1, le=4, title="Convolution layers", description="Stacked before pooling.")
    pooling: Literal["max-and-mean", "max"] = Field(
        "max-and-mean", title="Pooling", description="What is kept of each filter over a window."
    )
    dense_layers: int = Field(1, ge=1, le=4, title="Dense layers", description="The last gives the style vector.")


class GanSettings(Settings):
    gan_learning_rate: float = Field(
        0.0002, ge=1e-6, le=0.1, title="GAN learning rate", description="For generators and discriminators."
    )


class WordCnnGanSettings(GanSettings, WordCnnSettings):
    noise: int = Field(32, ge=1, le=512, title="Noise", description="Random numbers that each generator takes.")
    gan_weight: float = Field(
        0.5, ge=0, le=3, title="GAN weight", description="Of the generated vectors in the classifier's loss."
    )


class SiameseSettings(NetworkSettings):
    epochs: int = NetworkSettings.but("epochs", 4)
    batch_size: int = NetworkSettings.but("batch_size", 128)
    pairs: Literal["all", "balanced"] = Field(
        "all", title="Pairs", description="All within a batch, or one same and one different for each window."
    )
    loss: Literal["logistic", "squared"] = Field("logistic", title="Loss", description="Of a pair's likeness.")
    naming: float = Field(3, ge=0, le=10, title="Naming", description="Weight of a second loss, for naming the author.")


class SiameseWordSettings(SiameseSettings, TokenSettings):
    learning_rate: float = NetworkSettings.but("learning_rate", 0.005)
    window: int = TokenSettings.but("window", 60)
    style_size: int = Field(
        32, ge=0, le=512, title="Style size", description="Units of a last dense layer. With 0 there is none."
    )


class SiameseCnnSettings(ConvolutionSettings, SiameseWordSettings):
    pass


class SiameseLstmSettings(SiameseWordSettings):
    units: int = Field(64, ge=2, le=1024, title="LSTM units", description="Size of the LSTM's memory.")


class SiameseCnnLstmSettings(SiameseCnnSettings, SiameseLstmSettings):
    pass


class SiameseBertSettings(SiameseSettings):
    epochs: int = NetworkSettings.but("epochs", 20)
    learning_rate: float = NetworkSettings.but("learning_rate", 0.002)
    encoder: str = Field(
        "",
        max_length=300,
        title="Encoder",
        description="A Hugging Face name, such as bert-base-cased, which is then downloaded; or a folder.",
    )
    tuning: Literal["frozen", "fine-tuned"] = Field(
        "frozen", title="Tuning", description="A frozen encoder reads each text once, which suits a CPU."
    )
    layers: int = Field(3, ge=1, le=48, title="Layers", description="How many of the encoder's first layers to keep.")
    encoder_learning_rate: float = Field(
        5e-5, ge=1e-7, le=0.01, title="Encoder learning rate", description="For a fine-tuned encoder."
    )
    cleaning: Literal["none", "urdu", "tweets"] = TokenSettings.but("cleaning", "none")
    window: int = Field(128, ge=8, le=510, title="Window", description="Word pieces in one example.")
    style_size: int = Field(32, ge=2, le=512, title="Style size", description="Units of the last dense layer.")


class ChaosSettings(NetworkSettings):
    classes: Literal["automatic", "english", "derived"] = Field(
        "automatic", title="Classes", description="The paper's 16 for English, or 16 balanced ones from the texts."
    )
    alphabets: int = Field(
        2, ge=1, le=4, title="Alphabets", description="Images of each text. All but the first have derived classes."
    )
    chunk: int = Field(3500, ge=200, le=6000, title="Chunk", description="Characters in one image.")
    dense_size: int = Field(100, ge=4, le=512, title="Dense size", description="Units of the hidden layer.")


class CgrCnnSettings(ChaosSettings):
    epochs: int = NetworkSettings.but("epochs", 12)
    epoch_size: int = NetworkSettings.but("epoch_size", 10_000)
    stop_by: Literal["loss", "accuracy"] = NetworkSettings.but("stop_by", "loss")
    learning_rate: float = NetworkSettings.but("learning_rate", 0.0001)
    crop: float = NetworkSettings.but("crop", 0.7)
    inputs: Literal["standardised", "grey"] = Field(
        "standardised",
        title="Inputs",
        description="Standardised, with batch norm and tanh; or grey levels as they are.",
    )
    filters: int = Field(8, ge=1, le=64, title="Filters", description="Patterns that the convolution looks for.")
    kernel_size: int = ConvolutionSettings.but("kernel_size", 2)
    pooling: Literal["stride", "max"] = Field(
        "stride", title="Pooling", description="Halve the image by the convolution's own stride, or by maxima."
    )
    dropout: float = NetworkSettings.but("dropout", 0)
    second_dropout: float = Field(0.3, ge=0, le=0.9, title="Second dropout", description="After the hidden layer.")
    penalty: float = Field(0, ge=0, le=1, title="Penalty", description="L2 on the filters and L1 on the activity.")
    augmentation: Literal["none", "move", "restitch"] = Field(
        "none", title="Augmentation", description="Rotate, shift and flip the images; or shuffle and restitch texts."
    )


class CgrCnnGanSettings(GanSettings, CgrCnnSettings):
    gan_learning_rate: float = GanSettings.but("gan_learning_rate", 0.001)
    gan_epochs: int = Field(40, ge=1, le=1000, title="GAN epochs", description="For each author's DCGAN.")
    gan_filters: int = Field(8, ge=2, le=64, title="GAN filters", description="In a DCGAN's narrowest layer.")
    gan_images: int = Field(15, ge=1, le=200, title="GAN images", description="Generated for each author.")


class CgrSvdSettings(ChaosSettings):
    epochs: int = NetworkSettings.but("epochs", 30)
    refit: Literal["never", "if-needed", "always"] = NetworkSettings.but("refit", "always")
    alphabets: int = ChaosSettings.but("alphabets", 3)
    dense_size: int = ChaosSettings.but("dense_size", 64)
    components: int = Field(500, ge=2, le=2000, title="Components", description="Singular vectors that are kept.")
    runs: int = Field(10, ge=1, le=30, title="Runs", description="Networks whose shares are averaged.")


class GefesSettings(Settings):
    population: int = Field(20, ge=4, le=200, title="Masks", description="How many live at once.")
    evaluations: int = Field(1000, ge=50, le=100_000, title="Evaluations", description="Masks tried in one evolution.")
    mutation: float = Field(0.1, ge=0.001, le=1, title="Mutation", description="Deviation of the noise on each gene.")
    error_cost: float = Field(
        10, ge=0.01, le=1000, title="Error cost", description="Of each error, against the share of features used."
    )
    errors: Literal["soft", "counted"] = Field(
        "soft", title="Errors", description="Soft errors also reward a near miss, which guides the evolution better."
    )
    neighbour: Literal["author", "text"] = Field(
        "author", title="Neighbour", description="The nearest author's mean, or the nearest single text."
    )
    scoring: Literal["whitened", "plain"] = NetworkSettings.but("scoring", "whitened")


class GhdSettings(GefesSettings):
    runs: int = Field(30, ge=2, le=200, title="Runs", description="Evolutions that the histogram is made of.")
    most_features: float = Field(
        0.5, ge=0.05, le=1, title="Most features", description="The largest share of them that the mask may use."
    )
