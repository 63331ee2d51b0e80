from pathlib import Path

import click

from firmware.base.errors import UserError
from firmware.builder.appliance.system import System
from firmware.builder.button import contents, network, usb
from firmware.builder.button.network import Network
from firmware.cli._options import config_option, state_dir_option
from firmware.settings.config_file import load_settings
from firmware.storage.lock import claim
from firmware.storage.pairing import forget_seats, load_pairing


@click.command("button")
@click.option("--network", "name", metavar="NAME", help="A 2.4 GHz Wi-Fi, in place of the hotspot.")
@click.option(
    "--host", metavar="ADDRESS", help="The box's on that Wi-Fi. By default, as it is now."
)
@click.option("--country", metavar="CODE", help="For the radio, such as GB. By default the Pi's.")
@click.option("--device", metavar="PORT", help="The Pico's serial port, if several are plugged in.")
@click.option("--forget", is_flag=True, help="Only forget every button's seat, to give them again.")
@config_option
@state_dir_option
def command(
    name: str | None,
    host: str | None,
    country: str | None,
    device: str | None,
    forget: bool,
    config: Path | None,
    state_dir: Path,
) -> None:
    """Make a wireless button of the Pico W that is plugged in. Run it on the box."""
    if forget:
        with claim(state_dir):  # a running box would remember them
            forget_seats(state_dir)
        click.echo("No button has a seat. Start the box, and press each in the order of the seats.")
        return
    buttons, system = load_settings(config).buttons, System()
    if not buttons.wireless:
        raise UserError(
            "no seat is wireless; list them under [buttons], as in wireless = [2, 5], "
            f"in {config or 'a file that you give with --config'}, and restart the box"
        )
    usb.check_installed()
    country = network.country(system, country)
    device = device or usb.find_pico(system)
    wifi = _network(system, name, host)
    pairing = load_pairing(state_dir)
    with usb.opened(device) as pico:
        contents.check_radio(pico)
        button_id = contents.id_for(pico, pairing)
        if contents.has_another_program(pico):
            click.echo(f"The Pico's own {contents.MAIN} will be kept as {contents.EARLIER_MAIN}.")
        settings = contents.ButtonFile(
            network=wifi.name,
            password=wifi.password,
            country=country,
            host=wifi.host,
            port=buttons.wireless_port,
            id=button_id.hex(),
            key=pairing.key_for(button_id).hex(),
        )
        contents.install(pico, settings)
    click.echo(f'The button is ready, and joins "{wifi.name}".')
    if wifi.host:
        click.echo(f"It looks for the box at {wifi.host}: have your router keep that address.")
    if seat := pairing.seat_of(button_id):
        click.echo(f"It keeps seat {seat}.")
    else:
        click.echo("With the box running, press it to give it the first free wireless seat.")


def _network(system: System, name: str | None, host: str | None) -> Network:
    if name is None:
        if host:
            raise UserError("--host goes with --network; on its hotspot the box needs no address")
        return network.own_hotspot(system)
    name, address = network.checked_name(name), network.box_address(host)
    question = f'The password of "{name}", or nothing if it is open'
    password = click.prompt(question, default="", show_default=False, hide_input=True, err=True)
    return Network(name, network.checked_password(password), address)
