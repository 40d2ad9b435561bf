// The parts of a Raspberry Pi 5 that a PC lacks, as drivers under Linux's own GPIO, I2C and SPI layers.
//
// "echo PIN MILLISECONDS >/sys/module/board/parameters/press" holds a button down. All that the Pi sends leaves
// the guest at once through QEMU's debug port, as records: a letter, a length of two bytes, and that many bytes.
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/io.h>
#include <linux/irq.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/spi/spi.h>

#define DEBUG_PORT 0xe9
#define HEADER_CHIP 15 // where kernel 6.12.96 has it
#define PINS 54
#define OLED_ADDRESS 0x3c
#define LCD_DATA_PIN 25

static DEFINE_SPINLOCK(port_lock);
static struct gpio_chip chips[HEADER_CHIP + 1];
static bool high[PINS], output[PINS];
static int first_irq;

static void report(u8 letter, const void *bytes, u16 length)
{
	u8 head[] = { letter, length & 0xff, length >> 8 };

	spin_lock(&port_lock);
	outsb(DEBUG_PORT, head, sizeof(head));
	outsb(DEBUG_PORT, bytes, length);
	spin_unlock(&port_lock);
}

static int pin_get(struct gpio_chip *chip, unsigned int pin) { return high[pin]; }
static int pin_irq(struct gpio_chip *chip, unsigned int pin) { return first_irq + pin; }
static int pin_is_input(struct gpio_chip *chip, unsigned int pin) { return !output[pin]; }

static void pin_set(struct gpio_chip *chip, unsigned int pin, int level)
{
	u8 change[] = { pin, !!level };

	high[pin] = level;
	report('G', change, sizeof(change));
}

static int pin_input(struct gpio_chip *chip, unsigned int pin)
{
	output[pin] = false;
	return 0;
}

static int pin_output(struct gpio_chip *chip, unsigned int pin, int level)
{
	output[pin] = true;
	pin_set(chip, pin, level);
	return 0;
}

// A pin is high only if the program asks for its pull-up, so a button without one never works.
static int pin_configure(struct gpio_chip *chip, unsigned int pin, unsigned long config)
{
	if (pinconf_to_config_param(config) != PIN_CONFIG_BIAS_PULL_UP)
		return -ENOTSUPP;
	high[pin] = true;
	return 0;
}

static int press(const char *text, const struct kernel_param *unused)
{
	unsigned int pin, milliseconds;

	if (sscanf(text, "%u %u", &pin, &milliseconds) != 2 || pin >= PINS || output[pin] || !high[pin])
		return -EINVAL;
	high[pin] = false;
	generic_handle_irq_safe(first_irq + pin);
	msleep(milliseconds);
	high[pin] = true;
	generic_handle_irq_safe(first_irq + pin);
	return 0;
}

module_param_call(press, press, NULL, NULL, 0200);

static int i2c_send(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (int n = 0; n < count; n++) {
		if (messages[n].addr != OLED_ADDRESS || messages[n].flags & I2C_M_RD)
			return -EREMOTEIO;
		report('I', messages[n].buf, messages[n].len);
	}
	return count;
}

static u32 i2c_abilities(struct i2c_adapter *adapter) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }

static const struct i2c_algorithm i2c_wires = { .master_xfer = i2c_send, .functionality = i2c_abilities };
static struct i2c_adapter i2c_bus = { .owner = THIS_MODULE, .name = "header", .nr = 1, .algo = &i2c_wires };

static int spi_send(struct spi_controller *bus, struct spi_device *device, struct spi_transfer *transfer)
{
	if (transfer->tx_buf && device->chip_select == 0)
		report(high[LCD_DATA_PIN] ? 'D' : 'C', transfer->tx_buf, transfer->len);
	return 0;
}

static int show_model(struct seq_file *file, void *unused) { return seq_write(file, "Raspberry Pi 5 Model B", 23); }
static int show_revision(struct seq_file *file, void *unused) { return seq_write(file, "\x00\xc0\x41\x70", 4); }

static int add_pins(void)
{
	int error = 0;

	first_irq = irq_alloc_descs(-1, 0, PINS, 0);
	if (first_irq < 0)
		return first_irq;
	for (int pin = 0; pin < PINS; pin++) {
		irq_set_chip_and_handler(first_irq + pin, &dummy_irq_chip, handle_simple_irq);
		irq_clear_status_flags(first_irq + pin, IRQ_NOREQUEST);
	}
	for (int n = 0; n < HEADER_CHIP; n++)
		chips[n] = (struct gpio_chip){ .label = "gpio-brcmstb", .base = -1, .ngpio = 1 };
	chips[HEADER_CHIP] = (struct gpio_chip){
		.label = "pinctrl-rp1", .base = -1, .ngpio = PINS, .get = pin_get, .set = pin_set, .to_irq = pin_irq,
		.get_direction = pin_is_input, .direction_input = pin_input, .direction_output = pin_output,
		.set_config = pin_configure,
	};
	for (int n = 0; n <= HEADER_CHIP && !error; n++)
		error = gpiochip_add_data(&chips[n], NULL);
	return error;
}

static int add_spi(void)
{
	struct platform_device *parent = platform_device_register_simple("header-spi", -1, NULL, 0);
	struct spi_controller *bus = IS_ERR(parent) ? NULL : spi_alloc_master(&parent->dev, 0);
	// spidev binds only to the names on its own list.
	struct spi_board_info chip = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	int error;

	if (!bus)
		return -ENOMEM;
	bus->bus_num = 0;
	bus->num_chipselect = 2;
	bus->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH;
	bus->transfer_one = spi_send;
	error = spi_register_controller(bus);
	for (; chip.chip_select < bus->num_chipselect && !error; chip.chip_select++)
		error = spi_new_device(bus, &chip) ? 0 : -ENODEV;
	return error;
}

static int __init start(void)
{
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);

	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	return add_pins() ?: i2c_add_numbered_adapter(&i2c_bus) ?: add_spi();
}

module_init(start);
// Linux offers its GPIO and SPI layers only to modules that declare this.
MODULE_LICENSE("GPL");
