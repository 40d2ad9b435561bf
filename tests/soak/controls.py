"""The appliance as guests meet it: dice, a button, phones and a screen, which fail now and then."""

from companion.table.actions import Press
from tests.table.helpers import Players

# For how many handlings and presses the guests play on without the device. A turn has about ten.
OUTAGE_LINES = (0, 0, 0, 2, 5, 10, 20)
OUTAGE_SECONDS = 3  # at the least
OUTAGES = ("kill", "camera lost", "dark")


class Controls(Players):
    """``rates`` has each mishap's chance before a line, and ``by_phone`` that of a phone for the button."""

    def __init__(self, appliance, camera, rates, by_phone):
        self.appliance, self.camera = appliance, camera
        self.rates, self.by_phone = rates, by_phone
        self.outage, self._lines_left = None, 0
        self.disturbed = False  # there has been an outage since the guests last checked the sheet
        self.seat, self.placing = 0, False  # whose hand it is, and whether it puts dice down with care
        self.questioned = set()  # the turns that were marked during a question, and not rewritten since
        self.ever_marked = set()
        self.story = []

    @property
    def table(self):
        return self.appliance

    @property
    def marked(self):
        """A "?" that the device has taken away by itself does not count."""
        return self.questioned | {*self.view.unconfirmed}

    def play(self, line):
        if line not in ("tap", "hold"):
            self.camera.handle(line, self.seat, self.placing)
        elif self.appliance.on:
            self.appliance.press(Press(line))
            self.camera.after_a_press()
        self._note_marks()
        return self

    def next_item(self):
        self.appliance.press(Press.TAP)

    def pick(self, *labels):
        for label in labels:
            by_phone = self.appliance.chance("pick by phone", self.by_phone) or self.view.tap != "next"
            if by_phone and label in self.items:
                self.from_a_phone(do="pick", index=self.items.index(label))
            else:
                super().pick(label)
        return self

    def picks_all(self, *labels):
        """False if the list closes first, as it does when dice come to rest."""
        return all(self.view.listing and self.pick(label) for label in labels)

    def from_a_phone(self, **action):
        answer = self.appliance.from_a_phone(**action)
        self._note_marks()
        self.story.append(f"phone: {action} {self.view.prompt}")
        return answer

    def tempt_fate(self):
        """Between two lines, an outage may begin or end."""
        if self.outage:
            self._lines_left -= 1
        elif outage := next(
            (kind for kind in OUTAGES if self.appliance.chance(kind, self.rates[kind])), None
        ):
            self._begin(outage)
        if self._lines_left <= 0:
            self.wait_for_the_device()

    def wait_for_the_screen(self):
        if not self.appliance.on:
            self.wait_for_the_device()

    def wait_for_the_device(self):
        outage, self.outage = self.outage, None
        if outage is None:
            return
        self.appliance.tick(OUTAGE_SECONDS)
        if outage == "kill":
            self.appliance.boot()
            assert self.view.log.entries == self._shown.entries, "a step that the screen showed is lost"
        self.camera.come_back(afresh=outage == "kill")
        self._note_marks()
        self.story.append(f"! back: {self.view.prompt}")

    def _note_marks(self):
        if self.view.listing and self.view.listing.question:
            self.questioned.update(self.view.unconfirmed)
        self.ever_marked.update(self.view.unconfirmed)

    def _begin(self, outage):
        self.outage, self.disturbed = outage, True
        self._lines_left = self.appliance.rng.choice(OUTAGE_LINES)
        self.story.append(f"! {outage}")
        if outage == "kill":
            self._shown, self.camera.watching = self.view.log, False
            self.appliance.cut_the_power()
        elif outage == "dark":
            self.camera.darken()
        else:
            self.camera.unplug()
