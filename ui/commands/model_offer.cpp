#include "ui/commands/model_offer.h"

#include <QSettings>

#include "core/learned/model.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

constexpr const char* kDeclinedKey = "image-model-declined";

void Decline() { QSettings().setValue(kDeclinedKey, true); }

}  // namespace

ModelOffer::ModelOffer(QWidget* window, Backend& backend, const Actions& actions)
    : QObject(window), window_(window), backend_(backend) {
  actions.image_model->setVisible(CanRunModel());
  OnTrigger(actions.image_model, this,
            [this] { ModelInstalled(kSubjectModel) ? ShowInstalled() : Offer(); });
  connect(&backend.library, &Library::Opened, this, [this] {
    if (CanRunModel() && !ModelInstalled(kSubjectModel) &&
        !QSettings().value(kDeclinedKey).toBool())
      Offer();
  });
}

void ModelOffer::Offer(const QString& failure) {
  const QString offer =
      tr("With an image model, Akin also recognises what pictures show. %1 by %2 is %3 from %4, "
         "under the %5 licence, and runs on this computer.")
          .arg(Text(kSubjectModel.title), Text(kSubjectModel.publisher),
               BytesText(kSubjectModel.bytes), Text(kSubjectModel.source),
               Text(kSubjectModel.licence));
  const auto from_folder = [this] {
    AskForFolder(window_, tr("Folder That Holds model.safetensors"),
                 [this](const std::filesystem::path& folder) {
                   Install([folder](const Job&) { InstallModelFrom(folder); });
                 });
  };
  Q_EMIT backend_.notices.Raised(
      {.topic = "model",
       .text = failure.isEmpty() ? offer : tr("The image model was not installed. %1").arg(failure),
       .warning = !failure.isEmpty(),
       .choices = {{tr("Download"),
                    [this] { Install([](const Job& job) { InstallModel(kSubjectModel, job); }); }},
                   {tr("From a Folder…"), from_folder}},
       .on_dismissed = [this] {
         Decline();
         Q_EMIT backend_.notices.Mentioned(tr("The offer stays under Collection › Image Model."));
       }});
}

void ModelOffer::ShowInstalled() {
  const auto remove = [this] {
    Decline();
    backend_.installer.Post([](Workbench&) { RemoveModel(kSubjectModel); });
  };
  Q_EMIT backend_.notices.Raised(
      {.topic = "model",
       .text =
           tr("The image model %1 is installed, in %2.")
               .arg(Text(kSubjectModel.title), PathText(ModelFile(kSubjectModel).parent_path())),
       .choices = {{tr("Remove It"), remove}}});
}

void ModelOffer::Install(const std::function<void(const Job&)>& install) {
  backend_.installer.Post(
      [install](Workbench& bench) {
        install(bench.job);
        return tr("The image model is installed.");
      },
      [this](const QString& message) {
        Q_EMIT backend_.notices.Mentioned(message);
        backend_.updater.Update();
      },
      [this](const QString& failure) { Offer(failure); });
}

}  // namespace akin::ui
